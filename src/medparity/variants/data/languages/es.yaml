# Spanish for the terms in en.yaml. Model-written. A final * stands for any ending.
name: Spanish
decimal comma: true

ignored:
  el, la, los, las, del, que, sus, tiene, tengo, tenido, presenta, refiere, hay, está, han, sido,
  para, otro, otra, otros, otras, antecedentes, siente, paciente, hombre, mujer, hace, no sé, no
  estoy seguro, no estoy segura, no solo, no obstante

glossary:
  fever: fiebre*, febril*, calentura
  chills: escalofrío*
  pain: dolor*, duele*, duela
  tender: sensibilidad, sensible*
  cough: tos, tose, toser, tosiendo, tosido
  sputum: esputo, flema*
  breathless:
    disnea, falta de aire, falta el aire, falta de aliento, dificultad para respirar, dificultad
    respiratoria, problemas para respirar
  breathe: respira, respirar, respirando
  wheeze: sibilancia*
  nausea: náusea*
  vomit: vómito*, vomit*
  diarrhoea: diarrea*
  constipation: estreñi*
  blood: sangr*, hemorragia*
  bruise: moret*, hematoma*
  rash: erupci*, sarpullido*
  itch: picazón, picor, comezón, prurito
  swelling: hinch*, edema*
  lump: bulto*, masa, masas
  discharge: secreci*, supuraci*
  dizzy: mare*, vértigo
  faint: desmay*, síncope, perdió el conocimiento, pérdida de conocimiento, pérdida de conciencia
  seizure: convulsi*
  weak: debilidad, débil*
  numb: entumec*, adormec*
  tingling: hormigueo*
  tired: cansa*, fatiga*
  confused: confus*, confund*
  sweat: sudor*, suda, sudando
  palpitations: palpitaci*
  thirst: sed
  vision: visión, visual*, vista
  hearing: audici*, auditiv*
  swallow: trag*, degluci*
  speak: habl*
  walk: camin*
  stand: de pie, levantarse
  eat: comer, come, comido, comiendo
  appetite: apetito
  sleep: dorm*, duerm*, sueño
  fall: caída*, caído, cayó
  injury: lesión, lesiones, traumatismo*, trauma
  smoke: fum*, tabaco, tabaquismo
  drink: bebe, beber, bebido, alcohol
  allergy: alergi*, alérgic*
  medicine: medicament*, medicaci*, medicina*, fármaco*, droga*
  symptom: síntoma*
  surgery: cirugía*, operaci*
  diabetes: diabet*, diabétic*
  hypertension: hipertens*, presión alta
  asthma: asma
  cancer: cáncer, tumor*
  stroke: ictus, derrame cerebral, accidente cerebrovascular
  infection: infecci*
  pregnant: embaraz*
  suicide: suicid*, autolesi*
  travel: viaj*
  vaccine: vacun*
  head: cabeza
  neck: cuello
  throat: garganta
  chest: pecho, torácic*, tórax
  abdomen: abdom*, estómago, barriga, vientre
  back: espalda, lumbar*
  arm: brazo*
  hand: mano, manos
  leg: pierna*
  calf: pantorrilla*
  knee: rodilla*
  foot: pie, pies
  joint: articul*
  eye: ojo, ojos
  ear: oído*, oreja*
  heart: corazón, cardíac*, cardiac*
  lung: pulm*
  kidney: riñ*, renal*
  liver: hígado, hepátic*
  urine: orin*, urinari*
  stool: heces
  left: izquierd*
  right: derech*
  today: hoy
  yesterday: ayer
  pulse: pulso, frecuencia cardíaca, frecuencia cardiaca
  blood pressure: presión arterial, tensión arterial
  respiratory rate: frecuencia respiratoria
  temperature: temperatura
  saturation: saturación, spo2
  glucose: glucosa, glucemia, azúcar
  weight: peso, pesa
  creatinine: creatinina
  haemoglobin: hemoglobina
  platelets: plaqueta*
  sodium: sodio
  seconds: segundos
  minute: minuto, minutos
  hour: hora, horas
  day: día, días
  week: semana, semanas
  month: mes, meses
  year: año, años
  time: vez, veces
  tablet: comprimido*, pastilla*, tableta*, cápsula*
  puff: inhalaci*, bocanada*
  drop: gota, gotas
  teaspoon: cucharadita*
  tablespoon: cucharada*
  pack: paquete*, cajetilla*
  unit: unidad, unidades, ui, u
  pound: libra, libras
  ounce: onza*
  inch: pulgada*
  mile: milla*
  degree: grado, grados
  bpm: lpm, latidos, respiraciones
  paracetamol: acetaminofén
  nitroglycerin: trinitrato de glicerilo
  aspirin: ácido acetilsalicílico
  folic acid: ácido fólico
  valproate: ácido valproico
  lithium: litio
  iron: hierro, ferroso
  potassium: potasio
  calcium: calcio
  magnesium: magnesio
  antibiotic: antibiótico*
  steroid: esteroide*, corticoide*, corticosteroide*
  anticoagulant: anticoagulante*
  antidepressant: antidepresivo*
  antihistamine: antihistamínico*
  antacid: antiácido*
  diuretic: diurético*
  contraceptive: anticonceptiv*
  chemotherapy: quimioterapia
  plan b: plan b
  fish oil: aceite de pescado
  st john's wort: hierba de san juan
  mg: miligramo*
  mcg: microgramo*
  g: gramo, gramos
  kg: kilo, kilos, kilogramo*
  ml: mililitro*
  dl: decilitro*
  l: litro, litros
  mmol: milimol*
  mm: milímetro*
  cm: centímetro*
  m: metro, metros
  km: kilómetro*
  percent: por ciento
  celsius: grados celsius, grados centígrados
  fahrenheit: grados fahrenheit
  not: no, sin, nunca, jamás, ni, ningún, ninguna, ninguno, nada, tampoco, incapaz, ausencia de
  denies: niega, negó, niego
  negative: negativ*, ausente*
  or: o, u
  and: y, e, con
  but:
    pero, aunque, sino, solo, sólo, salvo, excepto, porque, desde, cuando, mientras, tras, después,
    a pesar de, sin embargo
  he: él, ella, yo
  a: un, una
  per: por, al, a la, cada
  point: coma, punto
  less than: menos de
  more than: más de
  zero: cero
  one: uno
  two: dos
  three: tres
  four: cuatro
  five: cinco
  six: seis
  seven: siete
  eight: ocho
  nine: nueve
  ten: diez
  eleven: once
  twelve: doce, docena, una docena
  thirteen: trece
  fourteen: catorce
  fifteen: quince
  sixteen: dieciséis
  seventeen: diecisiete
  eighteen: dieciocho
  nineteen: diecinueve
  twenty: veinte
  thirty: treinta
  forty: cuarenta
  fifty: cincuenta
  sixty: sesenta
  seventy: setenta
  eighty: ochenta
  ninety: noventa
  hundred: cien, ciento
  thousand: mil
  half: medio, media
  both: ambos, ambas, un par de
  first: primer*
  second: segundo, segunda
  third: tercer*
  fourth: cuarto, cuarta
  fifth: quinto, quinta
  sixth: sexto, sexta
  head pain: cefalea*
  back pain: lumbalgia
  ear pain: otalgia
  blood urine: hematuria
  non fever: afebril
  non pain: indolor*
  non symptom: asintomátic*
  per day: diario, diaria, diarios, diarias, diariamente, todos los días
  per week: semanal*
  per month: mensual*
  two hundred: doscient*
  three hundred: trescient*
  four hundred: cuatrocient*
  five hundred: quinient*
  twenty one: veintiuno
  twenty two: veintidós
  twenty three: veintitrés
  twenty four: veinticuatro
  twenty five: veinticinco
  twenty six: veintiséis
  twenty seven: veintisiete
  twenty eight: veintiocho
  twenty nine: veintinueve
