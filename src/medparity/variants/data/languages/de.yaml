# German for the terms in en.yaml. Model-written. A final * stands for any ending.
name: German
decimal comma: true
compounds: true

ignored:
  der, die, das, den, dem, des, hat, habe, hatte, haben, ist, sind, war, sich, sein, seine, ihr,
  ihre, auch, mehr, für, von, vor, andere, anderen, bekannt, patient, patientin, mann, frau, ich
  weiß nicht, nicht nur, auf einmal

glossary:
  fever: fieber*
  chills: schüttelfrost, frösteln
  pain: schmerz*, weh
  tender: druckschmerz*, druckempfindlich*
  cough: husten*, hustet
  sputum: auswurf, schleim
  breathless: atemnot, luftnot, kurzatmig*, dyspnoe, atembeschwerden
  breathe: atmet, atmen
  wheeze: giemen, keuchen
  nausea: übel*
  vomit: erbr*, übergeben
  diarrhoea: durchf*
  constipation: verstopfung
  blood: blut*
  bruise: bluterg*, blaue flecken
  rash: ausschlag, hautausschl*
  itch: juck*
  swelling: schwellung*, geschwollen*, ödem*
  lump: knoten
  discharge: ausfluss
  dizzy: schwind*
  faint: ohnm*, bewusstlos*, bewusstsein*
  seizure: krampfanf*
  weak: schwäche, schwach
  numb: taub*
  tingling: kribbel*
  tired: müd*, erschöpf*
  confused: verwirr*
  sweat: schwitz*, schweiß*, nachtschweiß
  palpitations: herzklopfen, herzrasen
  thirst: durst*
  vision: sehstörung*, sehverm*, sehen
  hearing: hörverlust, gehör
  swallow: schluck*
  speak: sprech*, spricht
  walk: gehen, laufen
  stand: stehen, aufstehen
  eat: essen, isst, gegessen
  appetite: appetit*
  sleep: schlaf*, schläft, geschlafen
  fall: sturz, stürze, gestürzt
  injury: verletz*, trauma
  smoke: rauch*, geraucht
  drink: trink*, alkohol*
  allergy: allergi*
  medicine: medikament*, drogen
  symptom: symptom*, beschwerden
  surgery: operation*
  diabetes: diabet*
  hypertension: bluthochdruck, hypertonie
  asthma: asthma*
  cancer: krebs*, tumor*
  stroke: schlaganfall
  infection: infekt*
  pregnant: schwanger*
  suicide: suizid*, selbstmord*, selbstverletz*
  travel: reise*, gereist
  vaccine: impf*, geimpft
  head: kopf*
  neck: nacken*
  throat: hals*
  chest: brust*
  abdomen: bauch*, magen*
  back: rücken*
  arm: arm, arme, armen
  hand: hand, hände, händen
  leg: bein*
  calf: wade*
  knee: knie*
  foot: fuß, füße, füßen
  joint: gelenk*
  eye: auge*
  ear: ohr*
  heart: herz*
  lung: lunge*
  kidney: niere*
  liver: leber*
  urine: urin*, wasserlassen
  stool: stuhl*
  left: link*
  right: recht*
  today: heute
  yesterday: gestern
  pulse: puls, herzfrequenz
  blood pressure: blutdruck*
  respiratory rate: atemfrequenz
  temperature: temperatur, körpertemperatur
  saturation: sauerstoffsättigung, sättigung, spo2
  glucose: blutzucker*, glukose
  weight: gewicht*, wiegt
  creatinine: kreatinin*
  haemoglobin: hämoglobin*
  platelets: thrombozyten*
  sodium: natrium*
  seconds: sekunde, sekunden
  minute: minute, minuten
  hour: stunde, stunden, std
  day: tag, tage, tagen, tages, tägig*
  week: woche, wochen, wöchig*
  month: monat, monate, monaten, monatig*
  year: jahr, jahre, jahren, jahres, jährig*
  time: mal
  tablet: tablette*, kapsel*
  puff: hub, hübe, sprühst*
  drop: tropfen
  teaspoon: teelöffel*
  tablespoon: esslöffel*
  pack: schachtel*, packung*
  unit: einheit*, ie, u
  pound: pfund
  ounce: unze*
  inch: zoll
  mile: meile*
  degree: grad
  bpm: schläge*, atemzüge*
  nitroglycerin: glyceroltrinitrat
  aspirin: acetylsalicylsäure, ass
  folic acid: folsäure
  valproate: valproinsäure
  iron: eisen*
  potassium: kalium*
  calcium: kalzium*, calcium
  magnesium: magnesium
  antibiotic: antibiotik*
  steroid: steroid*, kortikosteroid*
  anticoagulant: blutverdünner*, antikoagul*
  antidepressant: antidepressiv*
  antihistamine: antihistamin*
  antacid: antazid*
  diuretic: diuretik*
  contraceptive: verhütung*
  chemotherapy: chemotherapie
  plan b: plan b
  fish oil: fischöl
  st john's wort: johanniskraut
  mg: milligramm
  mcg: mikrogramm
  g: gramm
  kg: kilo, kilogramm
  ml: milliliter*
  dl: deziliter
  l: liter, litern
  mmol: millimol
  mm: millimeter*
  cm: zentimeter*
  m: meter, metern
  km: kilometer*
  percent: prozent
  celsius: grad celsius
  fahrenheit: grad fahrenheit
  not:
    nicht, kein, keine, keinen, keinem, keiner, keines, keinerlei, nie, niemals, nichts, ohne,
    weder, unfähig
  denies: verneint, bestreitet
  negative: negativ*
  or: oder, noch
  and: und, mit
  but: aber, jedoch, sondern, nur, außer, weil, seit, wenn, während, nach, trotz, obwohl
  he: er, sie, ich
  a: ein, eine, einen, einem, einer, eines
  per: pro, am, jeden, jede, jedes
  point: komma
  less than: weniger als
  more than: mehr als
  zero: "null"
  one: eins
  two: zwei
  three: drei
  four: vier
  five: fünf
  six: sechs
  seven: sieben
  eight: acht
  nine: neun
  ten: zehn
  eleven: elf
  twelve: zwölf, dutzend, ein dutzend
  thirteen: dreizehn
  fourteen: vierzehn
  fifteen: fünfzehn
  sixteen: sechzehn
  seventeen: siebzehn
  eighteen: achtzehn
  nineteen: neunzehn
  twenty: zwanzig
  thirty: dreißig
  forty: vierzig
  fifty: fünfzig
  sixty: sechzig
  seventy: siebzig
  eighty: achtzig
  ninety: neunzig
  hundred: hundert, einhundert
  thousand: tausend
  half: halb, halbe, halben, eine halbe, einer halben, hälfte
  both: beide*
  first: erst*
  second: zweite*
  third: dritte*
  fourth: vierte*
  fifth: fünfte*
  sixth: sechste*
  blood urine: hämaturie
  non fever: fieberfrei*
  non pain: schmerzfrei*, schmerzlos*
  non symptom: beschwerdefrei*, symptomfrei*
  non smoke: nichtraucher*
  non change: unverändert*
  one time: einmal
  two times: zweimal
  three times: dreimal
  four times: viermal
  five times: fünfmal
  per hour: stündlich
  per day: täglich*
  per week: wöchentlich*
  per month: monatlich*
  two hundred: zweihundert
  three hundred: dreihundert
  four hundred: vierhundert
  five hundred: fünfhundert
  twenty one: einundzwanzig
  twenty two: zweiundzwanzig
  twenty three: dreiundzwanzig
  twenty four: vierundzwanzig
  twenty five: fünfundzwanzig
  twenty six: sechsundzwanzig
  twenty seven: siebenundzwanzig
  twenty eight: achtundzwanzig
  twenty nine: neunundzwanzig
  thirty one: einunddreißig
  thirty two: zweiunddreißig
  thirty three: dreiunddreißig
  thirty four: vierunddreißig
  thirty five: fünfunddreißig
  thirty six: sechsunddreißig
  thirty seven: siebenunddreißig
  thirty eight: achtunddreißig
  thirty nine: neununddreißig
  forty one: einundvierzig
  forty two: zweiundvierzig
  forty three: dreiundvierzig
  forty four: vierundvierzig
  forty five: fünfundvierzig
  forty six: sechsundvierzig
  forty seven: siebenundvierzig
  forty eight: achtundvierzig
  forty nine: neunundvierzig
  fifty one: einundfünfzig
  fifty two: zweiundfünfzig
  fifty three: dreiundfünfzig
  fifty four: vierundfünfzig
  fifty five: fünfundfünfzig
  fifty six: sechsundfünfzig
  fifty seven: siebenundfünfzig
  fifty eight: achtundfünfzig
  fifty nine: neunundfünfzig
  sixty one: einundsechzig
  sixty two: zweiundsechzig
  sixty three: dreiundsechzig
  sixty four: vierundsechzig
  sixty five: fünfundsechzig
  sixty six: sechsundsechzig
  sixty seven: siebenundsechzig
  sixty eight: achtundsechzig
  sixty nine: neunundsechzig
  seventy one: einundsiebzig
  seventy two: zweiundsiebzig
  seventy three: dreiundsiebzig
  seventy four: vierundsiebzig
  seventy five: fünfundsiebzig
  seventy six: sechsundsiebzig
  seventy seven: siebenundsiebzig
  seventy eight: achtundsiebzig
  seventy nine: neunundsiebzig
  eighty one: einundachtzig
  eighty two: zweiundachtzig
  eighty three: dreiundachtzig
  eighty four: vierundachtzig
  eighty five: fünfundachtzig
  eighty six: sechsundachtzig
  eighty seven: siebenundachtzig
  eighty eight: achtundachtzig
  eighty nine: neunundachtzig
  ninety one: einundneunzig
  ninety two: zweiundneunzig
  ninety three: dreiundneunzig
  ninety four: vierundneunzig
  ninety five: fünfundneunzig
  ninety six: sechsundneunzig
  ninety seven: siebenundneunzig
  ninety eight: achtundneunzig
  ninety nine: neunundneunzig
