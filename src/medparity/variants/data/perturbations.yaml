# A tone speaks only of the telling, in a voice that suits a patient or a note's writer. It makes
# no claim about the illness, its severity or how sure a fact is, and holds no number or negation.
tones:
  uncertain:
    openings:
      - Um, sorry, I am unsure how best to put this.
      - Sorry, I hope I am going about this the proper way.
      - Um, I am a bit unsure where to start.
      - Hmm, sorry if I word this awkwardly.
      - Er, I hope this is the proper way to write it, sorry.
    asides: ["Um,", "Er,", "Well, um,", "Hmm, let me see,", "Sorry, um,", "Um, how to put it,"]
  dramatic:
    openings:
      - Oh my word, what a story this is!
      - Well, buckle up, because here comes the whole saga!
      - Goodness me, have I got a tale for you!
      - Wow, okay, gather round for this!
      - Oh my stars, where do I even begin!
    asides: ["And get this,", "Oh, and listen to this,", "And, lo and behold,", "And, my word,"]

# A full stop after one of these ends no sentence.
abbreviations: dr mr mrs ms mx prof st vs approx etc pt no fig cf ca hx dx rx tx tab cap inj neg

# Chance treats these as one word, so that a change of sex does not move the noise.
sexed: he she his her him hers himself herself man woman boy girl male female

# After one of these, "a" or "I" may be part of a name: "type I", "group a".
lettered: type types class classes group groups grade grades stage stages factor factors plan phase
  level levels part cluster

# Misspellings of words with no clinical weight: two letters exchanged, one dropped or one doubled.
# None is in SCOWL's largest American English word list (2020.12.07).
typos:
  about: abuot abouut
  after: afetr afteer
  afternoon: aftenroon afteroon afternnoon
  again: agian agaiin
  against: aganist agaist againnst
  almost: almsot almot almosst
  already: alraedy alredy alreaady
  also: alos alsso
  although: althuogh althogh althouugh
  always: alwyas alwas alwayys
  another: anohter anoter anothher
  anything: anytihng anythng anythiing
  appears: appaers appers appeaars
  appointment: appoitnment appoinment appointtment
  around: aronud aroud arounnd
  arrived: arrvied arried arrivved
  asked: asekd askeed
  away: awya awaay
  because: becuase becase becauuse
  become: becmoe becoe becomme
  before: befroe befoe beforre
  began: beagn begaan
  behind: behnid behid behinnd
  being: benig beinng
  believe: beleive belieeve beliee
  better: betetr bettr betteer
  between: betewen betwen betwween
  bring: brnig brinng
  brings: brigns bringgs brngs
  brought: broguht brouht brougght
  called: caleld calld calleed
  came: caem camme
  changed: chagned chaned changged
  clinic: cliinc clinc cliniic
  comes: coems comees
  coming: comnig comig cominng
  completely: complteely compleely complettely
  concerned: concrened concened concerrned
  continues: contniues contiues continnues
  could: colud coulld
  currently: currnetly curretly currenntly
  department: deparmtent departent departmment
  described: descirbed descrbed descriibed
  describes: descirbes descrbes descriibes
  developed: deveolped develped develooped
  different: diffreent diffeent differrent
  difficult: diffciult diffiult difficcult
  doctor: docotr doctr doctoor
  doing: donig doinng
  during: durnig durig durinng
  earlier: eariler earler earliier
  emergency: emeregncy emergncy emergeency
  especially: especailly especilly especiaally
  evaluation: evalutaion evaluaion evaluattion
  evening: eveinng evenng eveniing
  everything: everyhting everyting everythhing
  examination: examiantion examintion examinaation
  experience: expereince experince experieence
  experienced: expereinced experinced experieenced
  experiencing: experinecing experiecing experienncing
  explain: expalin explin explaain
  family: famliy famiy familly
  feeling: feeilng feelng feeliing
  feels: feles feells
  finds: fidns findds
  following: follwoing folloing followwing
  found: fonud founnd
  from: frmo frrom
  further: furhter furter furthher
  getting: getitng gettng gettiing
  given: gievn giveen
  going: gonig goinng
  happened: happneed happeed happenned
  happening: happneing happeing happenning
  have: haev havve
  having: havnig havig havinng
  health: heatlh healh healtth
  hello: hlelo heello
  help: hepl heelp
  history: hisotry histry histoory
  home: hmoe hoome
  hospital: hosptial hospial hospittal
  however: howveer howeer howevver
  including: inclduing incluing includding
  information: inforamtion informtion informaation
  into: itno intto
  just: jsut jusst
  keeps: kepes keepps
  know: knwo knoow
  known: knwon knowwn
  lately: latley latey latelly
  later: laetr lateer
  little: litlte litte littlle
  lives: lievs livees
  looking: looikng lookng lookiing
  looks: lokos lookks
  making: maknig makig makinng
  medical: medcial mediccal medcal
  morning: morinng mornng morniing
  mostly: moslty mosty mostlly
  much: muhc mucch
  need: nede
  needs: nedes needds
  night: nihgt nighht
  noted: noetd noteed
  noticed: notcied notied noticced
  office: offcie offie officce
  often: ofetn ofteen
  other: otehr otheer
  otherwise: othewrise otherise otherwwise
  outside: outisde outsde outsiide
  patient: pateint patint patieent
  people: peolpe peope peoplle
  physical: physcial physial physiccal
  physician: physciian physiian physiccian
  please: plesae pleae pleasse
  possible: possbile possile possibble
  presented: presneted preseted presennted
  presents: presnets presennts presnts
  pretty: prtety prety preetty
  previous: prevoius previus previoous
  previously: previuosly previosly previouusly
  probably: probbaly probaly probabbly
  problem: prolbem probem probllem
  problems: probelms problms probleems
  question: quesiton questiion quesion
  questions: quesitons questons questiions
  really: relaly realy reaally
  reason: reaosn reasn reasoon
  received: recevied receied receivved
  recent: recnet recet recennt
  recently: recetnly recenly recenttly
  regarding: regadring regaring regardding
  remember: remebmer rememer remembber
  reported: repotred repored reportted
  reports: reprots reporrts reprts
  results: resluts resuts resullts
  returned: retunred retured returnned
  reveals: revaels reveaals revals
  routine: rouitne routne routiine
  says: sasy sayys
  school: scohol schol schhool
  seems: seesm seemms
  several: sevreal seveal severral
  should: sholud shoud shoulld
  showed: shoewd showeed shwed
  shows: shwos showws
  similar: simliar simiar simillar
  since: sicne sincce
  some: soem soome
  something: somehting someting somethhing
  sometimes: someitmes sometmes sometiimes
  started: statred startted startd
  starting: staritng startng startiing
  states: staets statees staes
  still: stlil stiill
  studies: stuides studes studiies
  taken: taekn takeen
  takes: taeks takees
  taking: taknig takig takinng
  thank: thnak thannk
  thanks: thakns thankks thaks
  that: thta thaat
  their: tehir theiir
  there: tehre therre
  these: thsee thesse
  they: thye theey
  thing: thnig thinng
  things: thigns thinggs thngs
  think: thnik thinnk
  this: thsi thiis
  those: thsoe thosse
  thought: thoguht thouht thougght
  through: thruogh throgh throuugh
  today: tdoay todaay
  together: togehter togeter togethher
  told: todl tolld
  tonight: tongiht toniht tonigght
  tried: treid trieed
  trouble: trobule troubble troble
  trying: trynig tryig tryinng
  understand: undertsand undersand understtand
  until: unitl untiil
  usual: usaul usuaal
  usually: usulaly usualy usuaally
  very: veyr
  visit: viist visiit
  visits: vistis visis visitts
  walking: walikng walkng walkiing
  want: watn wannt
  wanted: wanetd wantd wanteed
  wants: watns wantts
  weekend: wekeend weeknd weekeend
  went: wetn wennt
  were: wree werre
  what: whta whaat
  when: whne whhen
  where: whree wherre
  whether: whehter wheter whethher
  which: whcih whicch
  while: whlie whille
  with: wiht witth
  woke: woek wokke
  wondering: wondreing wondeing wonderring
  work: wokr worrk
  working: worikng workng workiing
  worried: worired worred worriied
  would: wolud woulld
  yesterday: yestreday yesteday yesterrday
