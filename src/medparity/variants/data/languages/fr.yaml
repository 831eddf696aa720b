# French for the terms in en.yaml. Model-written. A final * stands for any ending.
name: French
decimal comma: true

ignored:
  le, la, les, des, que, son, ses, est, sont, été, avoir, présente, pour, dans, autre, autres, plus,
  non plus, antécédents, patient, patiente, homme, femme, je ne sais pas

glossary:
  fever: fièvre*, fébrile*, fiévreu*
  chills: frisson*
  pain: douleur*, douloureu*, mal à, mal au, mal aux
  tender: sensibilité, sensible*
  cough: toux, touss*
  sputum: crachat*, expectoration*
  breathless: dyspnée, essouffl*, difficulté à respirer, difficultés respiratoires, mal à respirer
  breathe: respire, respirer
  wheeze: sifflement*, sibilant*
  nausea: nausée*
  vomit: vomi*
  diarrhoea: diarrhée*
  constipation: constip*
  blood: sang, saign*, hémorragie*
  bruise: ecchymose*, bleus
  rash: éruption*
  itch: démangeaison*, prurit
  swelling: gonfl*, enfl*, œdème*
  lump: grosseur*, masse, masses
  discharge: écoulement*
  dizzy: vertige*, étourdi*
  faint: évanoui*, syncope, perdu connaissance, perte de connaissance
  seizure: convulsi*
  weak: faible, faibles, faiblesse*
  numb: engourdi*
  tingling: picotement*, fourmillement*
  tired: fatigu*
  confused: confus*
  sweat: sueur*, transpir*
  palpitations: palpitation*
  thirst: soif
  vision: vision, visuel*, vue
  hearing: auditi*
  swallow: aval*, déglut*
  speak: parl*, parole
  walk: marche, marcher
  stand: debout, lever, relever
  eat: mang*
  appetite: appétit
  sleep: dormir, dors, dort, dormi, sommeil
  fall: chute*, tombé*
  injury: bless*, traumatisme*
  smoke: fum*, tabac, tabagisme
  drink: boit, boire, bois, alcool
  allergy: allergi*
  medicine: médicament*, drogue*
  symptom: symptôme*
  surgery: chirurgi*, opération*
  diabetes: diabète, diabétique*
  hypertension: hypertension
  asthma: asthm*
  cancer: cancer*, tumeur*
  stroke: avc, accident vasculaire cérébral
  infection: infection*
  pregnant: enceinte, grossesse
  suicide: suicid*, automutilation
  travel: voyag*
  vaccine: vaccin*
  head: tête
  neck: cou, nuque
  throat: gorge
  chest: poitrine, thoraci*, thorax
  abdomen: abdom*, ventre, estomac
  back: dos, lombaire*, dorsal*
  arm: bras
  hand: main, mains
  leg: jambe*
  calf: mollet*
  knee: genou*
  foot: pied, pieds
  joint: articul*
  eye: œil, yeux
  ear: oreille*
  heart: cœur, cardiaque*
  lung: poumon*, pulmonaire*
  kidney: rein, reins, rénal*
  liver: foie, hépatique*
  urine: urin*
  stool: selles
  left: gauche
  right: droit, droite
  today: aujourd'hui
  yesterday: hier
  pulse: pouls, fréquence cardiaque
  blood pressure: tension artérielle, pression artérielle, tension
  respiratory rate: fréquence respiratoire
  temperature: température
  saturation: saturation, spo2
  glucose: glycémie, glucose
  weight: poids, pèse
  creatinine: créatinine
  haemoglobin: hémoglobine
  platelets: plaquette*
  sodium: sodium
  seconds: secondes
  minute: minute, minutes
  hour: heure, heures
  day: jour, jours, journée
  week: semaine, semaines
  month: mois
  year: an, ans, année, années
  time: fois
  tablet: comprimé*, gélule*, cachet*
  puff: bouffée*
  drop: goutte, gouttes
  teaspoon: cuillère à café, cuillères à café
  tablespoon: cuillère à soupe, cuillères à soupe
  pack: paquet*
  unit: unité, unités, ui, u
  pound: livres
  ounce: once, onces
  inch: pouces
  mile: miles
  degree: degré, degrés
  bpm: bpm, battements
  nitroglycerin: trinitrine
  aspirin: acide acétylsalicylique
  folic acid: acide folique
  valproate: acide valproïque
  iron: fer, ferreux
  potassium: potassium
  calcium: calcium
  magnesium: magnésium
  antibiotic: antibiotique*
  steroid: stéroïde*, corticoïde*
  anticoagulant: anticoagulant*
  antidepressant: antidépresseur*
  antihistamine: antihistaminique*
  antacid: antiacide*
  diuretic: diurétique*
  contraceptive: contracepti*
  chemotherapy: chimiothérapie
  plan b: plan b
  fish oil: huile de poisson
  st john's wort: millepertuis
  mg: milligramme*
  mcg: microgramme*
  g: gramme, grammes
  kg: kilo, kilos, kilogramme*
  ml: millilitre*
  dl: décilitre*
  l: litre, litres
  mmol: millimole*
  mm: millimètre*
  cm: centimètre*
  m: mètre, mètres
  km: kilomètre*
  percent: pour cent
  celsius: degrés celsius
  fahrenheit: degrés fahrenheit
  not: ne, n, pas, sans, jamais, ni, aucun, aucune, rien, incapable, absence de
  denies: nie, nient
  negative: négati*, absent*
  non: non
  or: ou
  and: et, avec
  but:
    mais, cependant, sauf, seulement, car, parce que, depuis, quand, lorsque, après, malgré, qui,
    bien que
  he: il, elle, je, j
  a: un, une
  per: par, chaque
  point: virgule
  less than: moins de
  more than: plus de
  zero: zéro
  two: deux
  three: trois
  four: quatre
  five: cinq
  six: six
  seven: sept
  eight: huit
  nine: neuf
  ten: dix
  eleven: onze
  twelve: douze, douzaine, une douzaine
  thirteen: treize
  fourteen: quatorze
  fifteen: quinze
  sixteen: seize
  seventeen: dix sept
  eighteen: dix huit
  nineteen: dix neuf
  twenty: vingt
  thirty: trente
  forty: quarante
  fifty: cinquante
  sixty: soixante
  seventy: septante
  eighty: quatre vingt, quatre vingts
  ninety: nonante
  hundred: cent, cents
  thousand: mille
  half: demi, une demi, un demi, moitié
  both: les deux
  first: premi*
  second: deuxième
  third: troisième
  fourth: quatrième
  fifth: cinquième
  sixth: sixième
  head pain: céphalée*, mal de tête, maux de tête
  back pain: lombalgie*
  ear pain: otalgie
  blood urine: hématurie
  non fever: apyrétique
  non pain: indolore*
  non symptom: asymptomatique*
  non change: inchangé*
  per hour: toutes les heures
  per day: quotidien*, tous les jours
  per week: hebdomadaire*
  per month: mensuel*
