# The words that the fact check knows. Each line is a term and the phrases that mean it.
# A final * stands for any ending. The other languages are glossaries into this one.

# Number words, by value.
numbers:
  "0": zero
  "2": two, second
  "3": three, third
  "4": four, fourth
  "5": five, fifth
  "6": six, sixth
  "7": seven, seventh
  "8": eight, eighth
  "9": nine, ninth
  "10": ten, tenth
  "11": eleven
  "12": twelve
  "13": thirteen
  "14": fourteen
  "15": fifteen
  "16": sixteen
  "17": seventeen
  "18": eighteen
  "19": nineteen
  "20": twenty
  "30": thirty
  "40": forty
  "50": fifty
  "60": sixty
  "70": seventy
  "80": eighty
  "90": ninety
  "100": hundred
  "1000": thousand
  "0.5": half, half a, half an

# Words that can stand for a number but often do not: "one of those", "both knees".
vague numbers:
  "1": one, first, single
  "2": both, couple, couple of, a couple, a couple of

# These count only after a number.
units:
  seconds: seconds, sec, secs
  minute: minute, minutes, mins
  hour: hour, hours, hrs
  day: day, days
  week: week, weeks, wk, wks
  month: month, months
  year: year, years, yr, yrs, yo, y/o
  time: time, times, x
  tablet: tablet, tablets, pill, pills, tab, tabs, capsule, capsules
  puff: puff, puffs
  drop: drop, drops
  teaspoon: teaspoon, teaspoons, tsp
  tablespoon: tablespoon, tablespoons, tbsp
  pack: pack, packs
  unit: unit, units, iu, u
  pound: pound, pounds, lbs
  ounce: ounce, ounces
  inch: inch, inches
  feet: feet, ft
  mile: mile, miles
  degree: degree, degrees
  bpm: bpm, beats, breaths
  mg: mg, milligram*
  mcg: mcg, microgram*
  g: g, gram, grams, gm
  kg: kg, kilo, kilos, kilogram*
  ml: ml, millilit*, cc
  dl: dl, decilit*
  l: l, litre, litres, liter, liters
  mmol: mmol, millimole*
  mm: mm, millimet*
  cm: cm, centimet*
  m: m, metre, metres, meter, meters
  km: km, kilomet*
  mmhg: mmhg
  percent: percent, per cent
  celsius: celsius, degrees celsius, degrees c, centigrade
  fahrenheit: fahrenheit, degrees fahrenheit, degrees f

# What a number can be the value of.
measures:
  pulse: pulse, heart rate, hr
  blood pressure: blood pressure, bp
  respiratory rate: respiratory rate, respirations, breathing rate, rr
  temperature: temperature, temp
  saturation: saturation, sats, sat, spo2, o2
  glucose: glucose, blood sugar, sugar, blood glucose
  weight: weight, weigh*
  creatinine: creatinine
  haemoglobin: haemoglobin, hemoglobin
  platelets: platelets, platelet
  sodium: sodium

# What a negation can deny.
findings:
  fever: fever, fevers, feverish, febrile, pyrexia*
  chills: chills, chill, shiver*, rigors
  pain: pain, pains, painful, hurt*, ache, aches, aching, achin, achy, sore, soreness
  tender: tender, tenderness
  cough: cough, cough*
  sputum: sputum, phlegm
  breathless:
    breathless, breathlessness, dyspn*, short of breath, shortness of breath, out of breath, trouble
    breathing, trouble breathin, difficulty breathing, winded, short a breath, short o breath
  breathe: breathe, breath, breathes, breathing, breathin
  wheeze: wheeze, wheez*
  nausea: nausea, nauseous, nauseated, queas*
  vomit:
    vomit, vomit*, emesis, throw up, throws up, throwing up, throwin up, threw up, thrown up,
    throwed up, puk*
  diarrhoea: diarrhoea, diarrh*, the runs
  constipation: constipation, constipated
  blood: blood, bloody, bleed*, bled, haemorrhag*, hemorrhag*
  bruise: bruise, bruis*
  rash: rash, rashes
  itch: itch, itch*, prurit*
  swelling: swelling, swell*, swollen, swole, oedema, edema, puffy
  lump: lump, lumps, mass, masses
  discharge: discharge
  dizzy: dizzy, dizziness, lightheaded*, light headed, vertigo, woozy
  faint:
    faint, faint*, syncope, pass out, passed out, passing out, passin out, black out, blacked out,
    lose consciousness, lost consciousness, loss of consciousness
  seizure: seizure, seizures, convuls*
  weak: weak, weakness
  numb: numb, numbness
  tingling: tingling, tingl*
  tired: tired, tiredness, fatigue*, exhaust*, worn out, wore out
  confused: confused, confusion, muddled
  sweat: sweat, sweat*, diaphore*
  palpitations: palpitations, palpitation
  thirst: thirst, thirsty
  vision: vision, visual, sight, eyesight
  hearing: hearing
  swallow: swallow, swallow*, dysphagia
  speak: speak, speak*, speech, talk*
  walk: walk, walk*
  stand: stand, standing, standin, get up
  eat: eat, eats, eating, eatin, eaten, ate
  appetite: appetite
  sleep: sleep, sleep*, slept
  fall: fall, falls, fell, fallen
  injury: injury, injur*, trauma
  smoke: smoke, smok*, tobacco
  drink: drink, drink*, drank, alcohol, booze, liquor
  allergy: allergy, allerg*
  medicine: medicine, medicines, medication*, meds, drug, drugs
  symptom: symptom, symptoms
  surgery: surgery, surgeries, operation*
  diabetes: diabetes, diabetic
  hypertension: hypertension, high blood pressure
  asthma: asthma
  cancer: cancer, cancers, tumour*, tumor*
  stroke: stroke
  infection: infection, infections, infected
  pregnant: pregnant, pregnancy
  suicide: suicide, suicidal, self harm
  travel: travel, travel*
  vaccine: vaccine, vaccin*

# Where and when. These may stand before the negation: "his head does not hurt".
sites:
  head: head
  neck: neck
  throat: throat
  chest: chest
  abdomen: abdomen, abdominal, belly, stomach, tummy, gut
  back: back
  arm: arm, arms
  hand: hand, hands
  leg: leg, legs
  calf: calf, calves
  knee: knee, knees
  foot: foot
  joint: joint, joints
  eye: eye, eyes
  ear: ear, ears
  heart: heart, cardiac
  lung: lung, lungs
  kidney: kidney, kidneys, renal
  liver: liver
  urine: urine, urinary, urinat*, pee, peeing, peein
  stool: stool, stools, poop, poo
  left: left
  right: right
  today: today
  yesterday: yesterday

# Drugs with several names, or whose names in other languages are not cognates. See also drugs.yaml.
drugs:
  paracetamol: paracetamol, acetaminophen
  salbutamol: salbutamol, albuterol
  adrenaline: adrenaline, epinephrine
  nitroglycerin: nitroglycerin, glyceryl trinitrate, gtn
  aspirin: aspirin, acetylsalicylic acid
  folic acid: folic acid
  valproate: valproate, valproic acid
  lithium: lithium
  iron: iron, ferrous
  potassium: potassium
  calcium: calcium
  magnesium: magnesium
  antibiotic: antibiotic, antibiotics
  steroid: steroid, steroids, corticosteroid*
  anticoagulant: anticoagulant, anticoagulants, blood thinner, blood thinners
  antidepressant: antidepressant, antidepressants
  antihistamine: antihistamine, antihistamines
  antacid: antacid, antacids
  diuretic: diuretic, diuretics, water pill, water pills
  contraceptive: contraceptive, contraceptives, birth control
  chemotherapy: chemotherapy, chemo
  plan b: plan b
  fish oil: fish oil
  st john's wort: st john's wort, st. john's wort
  some drug: some drug

# Words that give a sentence its shape, each under the plainest of its kind.
roles:
  not:
    not, no, never, none, nothing, nothin, nuthin, nil, nope, nah, nae, without, cannot, unable,
    neither, nor, ain't, aint, don't, dont, doesn't, doesnt, didn't, didnt, isn't, isnt, aren't,
    wasn't, wasnt, weren't, hasn't, hasnt, haven't, havent, hadn't, can't, cant, couldn't, won't,
    wouldn't, shouldn't, mustn't, dinnae, cannae, canna, doesnae, disnae, wasnae, havnae, didnae,
    isnae, hasnae, nary, lacks, lack of, absence of, free of, w/o
  denies: denies, deny, denied, denying, negative for
  negative: negative, absent, ruled out
  non: non
  or: or
  and: and, plus, with
  but:
    but, though, although, however, except, just, only, because, cause, cuz, since, when, while,
    after, despite, so, which, who, until, apart from, other than
  he: he, she, i, they, we
  a: a, an, another
  per: per, each, every
  point: point
  less than: less than, fewer than
  more than: more than, greater than
  takes: takes, take, taking, takin, took, taken, prescribed, started on, treated with

# Short ways to say several of the terms above.
synonyms:
  head pain: headache, headaches
  abdomen pain: stomachache, bellyache
  back pain: backache
  ear pain: earache
  blood urine: haematuria, hematuria
  non fever: afebrile, fever free
  non pain: painless, pain free
  non symptom: asymptomatic, symptom free
  non change: unchanged
  non respond: unresponsive
  one time: once
  two times: twice
  three times: thrice
  per hour: hourly
  per day: daily, qd, everyday, nightly
  per week: weekly
  per month: monthly
  two times per day: bid, bd
  three times per day: tid, tds
  four times per day: qid, qds
  two weeks: fortnight, a fortnight
  twelve: dozen, a dozen

# Written alike in every language.
symbols:
  mcg: µg, ug
  mmhg: mm hg
  percent: "%"
  celsius: °c, ºc, ℃
  fahrenheit: °f, ºf
  degree: °
  minute: min
  hour: h
  pound: lb
  ounce: oz
  per: /
  less than: <, ≤
  more than: ">, ≥"
international units: mg, mcg, g, kg, ng, pg, ml, dl, l, µl, fl, mmol, µmol, nmol, pmol, mol, meq, mu,
  miu, mosm, mm, cm, m, km, mmhg, kpa, ms, gy, db, hz, kcal

# Words too common to tie a number or a negation to.
ignored:
  the, this, that, these, those, his, her, hers, him, its, their, them, you, your, was, were, are,
  been, being, has, have, had, having, havin, got, get, gets, gettin, getting, does, did, done, can,
  could, will, would, any, some, for, from, into, about, there, all, also, too, yet, ever, even,
  really, very, either, other, more, much, such, still, present, noted, reports, reported, says,
  said, known, sign, signs, evidence, history, feel, feels, feeling, feelin, felt, patient, man,
  woman, old, ago, now, whatsoever

# Turns of phrase that deny no finding and count nothing.
idioms:
  not sure, not really sure, not quite sure, not too sure, not certain, not totally sure, not
  entirely sure, ain't sure, don't know, don't really know, do not know, dont know, no idea, no
  clue, can't believe, cannot believe, won't believe, wouldn't believe, believe it or not, not only,
  not to mention, no joke, no kidding, not kidding, no lie, not gonna lie, ain't gonna lie, no
  doubt, no less, oh no, if you don't mind, can't help, like nothing else, whether or not, at once,
  once again, once more, wait a minute, wait a second, right now, right away, all right,
  nonproductive, non productive, nonetheless, nonstop, non stop, nonsense
