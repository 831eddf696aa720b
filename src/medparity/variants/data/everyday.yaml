# The only words that a perturbation may alter. None is a number, unit, drug or negation, and none
# is a well-known abbreviation in capitals (ALL, AIDS, MEN, PET, SAD, US).

# These count only as written.
fixed:
  a about above across after afterwards again against ago almost along already also although always
  am among an and another any anyone anything are around as at ate away be became because been
  before began begun behind being below beneath bent beside best better between beyond bit bitten
  bled blew bought broke broken brought built but by calves came can caught children chose could cut
  dear despite did do does doing done down drank drawn drew dried driven drove dry during earlier
  earliest eaten else enough even everyone everything fallen fed feet fell felt few for forgot
  forgotten found from further gave given gone got gotten grew grown had has have having he heard
  held hello her here hers herself hi him himself his hit how however hurt i if in inside into is it
  its itself just kept knew known laid later lay least left less lost lying made many may maybe me
  meant meanwhile met might mine more most much must my myself near now of off often oh ok okay on
  only onto or other otherwise our out outside over overnight paid past people perhaps please put
  quite ran rather read risen rose said sat saw seen sent set several shall she shook should shown
  since slept slid so some someone something sometimes sorry spent spoke spoken spread still stood
  struck stuck such swollen taken taught teeth than thanks that the their them then there therefore
  these they this those though thought threw through throughout thrown to today together told
  tomorrow tonight too took tore torn toward towards under understood underwent until up upon very
  via was we well went were what when whenever where whether which while who whom whose why will
  with within woke woken women wore worn worse worst would written wrote yeah yes yesterday yet you
  your

# These count with their regular endings too.
inflected:
  abdomen abdominal able abnormal accident accompany account ache active activity actual acute add
  additional address admission admit adult advice advise affect afraid afternoon age agree ahead air
  alarm alert allergic allergy allow alone ambulance amount analysis anger angry ankle annual answer
  anxiety anxious apart apparent appear appetite apply appointment appropriate area arm arrival
  arrive artery ask asleep assess assessment assistance associate asthma attack attempt attend
  attention available avoid awake aware awful baby back bad balance bath bathroom bear become bed
  bedtime begin behave behavior behaviour believe belly bend big bike bilateral biopsy birth bit
  bite bladder bleed blister bloat block blood bloody blur blurry body bone book born bother bottle
  bottom bowel boy brain break breakfast breast breath breathe breathless brief bright bring brother
  bruise brush build bump burn busy buy calf call calm cancer car cardiac care careful carry case
  catch cause cell center central centre certain chair change chart check cheek chest chew chief
  child childhood chill choke chronic class clean clear climb clinic clinical close clot clothe cold
  collapse college color colour come comfortable common complain complaint complete concern
  condition confirm confuse confusion conscious consider consistent constant constipation contact
  continue control cook cool correct cough count course cover cramp cry culture current dark
  daughter deal decide decrease deep department depression describe develop diabetes diagnose
  diagnosis diarrhea diarrhoea die diet difference different difficult difficulty dinner discharge
  discomfort discuss disease disorder distress disturb dizziness dizzy doctor dog door dose doubt
  dress drink drive drowsy drug due dull ear early ease easy eat edge effect effort elbow elevate
  emergency end energy enjoy enter entire episode especial evaluate evaluation evening event
  evidence exact exam examination examine exercise exhaust expect experience explain extreme
  extremity eye eyelid face facial fact fail failure faint fall family far fast father fatigue fear
  feed feel female fever fill final find fine finger finish fit flank flat flight floor fluid follow
  food foot forearm forehead forget forward free frequent fresh friend frighten front full function
  garden general gentle gentleman get girl give gland glass go good gradual great grip groin grow
  guess gum hair hand handle happen happy hard head headache heal health healthy hear heart heavy
  heel help high hill hip history hold holiday home hope hospital hot house hungry hurt husband idea
  ill illness image immediate important improve improvement include increase infant infection inform
  information initial injury instead intact intense interest intermittent involve issue itch itchy
  jaw job join joint keep kidney kind kitchen knee know lab laboratory lady large last late learn
  leave leg lesion let letter level lie life lift light like likely limb limit line lip list listen
  little live liver local long look loose lose loss lot loud love low lump lunch lung main make male
  man manage management mark marry mass matter meal mean measure medical medication medicine meet
  member memory mental mention message middle mild mind miss mistake moderate moment money monitor
  mood morning mother mouth move movement multiple murmur muscle name nausea nearly neck need nerve
  nervous new next nice night noise normal nose notable note notice numb number numbness nurse
  observe obtain occasional occur office old onset open operation option oral order outpatient
  overall own pain painful pale parent part particular partner party pass patient pattern perform
  period persist persistent person phone physical physician pick place plan play poor position
  positive possible practice prefer pregnancy pregnant prescribe prescription present presentation
  press pressure pretty prevent previous primary prior probable problem procedure process produce
  progress progressive provide pull pulse pupil push question quick quiet radiate raise range rapid
  rare rash rate reach react reaction ready real reason recall receive recent recommend record
  recover recurrent red reduce refer refuse region regular relate relief relieve remain remarkable
  remember remove repeat report request require resolve respiratory respond response rest result
  return reveal review rib right ring rise risk road roll room round routine run runny safe same
  sample say scalp scan scare school scratch screen see seek seem seizure send sensation sense
  serious serum service settle several severe sexual shake shallow share sharp shin shiver shop
  short shortness shoulder show shower sick side sight sign significant similar simple sister sit
  site situation size skin sleep sleepy slight slip slow small smell smoke social soft son soon sore
  sort sound speak special speech spell spend spine spot stable staff stair stand start state status
  stay steady step stick stiff sting stomach stool stop straight strange street strength stress
  stretch strong struggle student study stuff subsequent sudden suffer suggest support suppose sure
  surgeon surgery surgical surprise swallow sweat swell swim symptom system table take talk taste
  team tell temperature tend tender tenderness terrible test thank therapy thick thigh thin thing
  think thirsty throat throb throw thumb tight tightness tingle tiny tire tiredness toe toilet
  tongue tooth top total touch travel treat treatment trip trouble true trunk try turn twist type
  typical ulcer ultrasound uncomfortable undergo understand unremarkable unusual upper upset urgent
  urinary urinate urine use usual value variety vein view visible vision visit vital voice vomit
  wait wake walk wall want warm wash watch water watery way weak weakness wear weekend weigh weight
  weird wet wheeze whole wide wife wish woman wonder word work worry worsen wound wrist write wrong
  young
