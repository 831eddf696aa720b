# Portuguese for the terms in en.yaml. Model-written. A final * stands for any ending.
name: Portuguese
decimal comma: true

ignored:
  os, as, dos, das, que, seu, sua, tem, tenho, teve, apresenta, refere, está, foi, para, outro,
  outra, outros, outras, histórico, sente, paciente, homem, mulher, não sei, não só

glossary:
  fever: febre*, febril
  chills: calafrio*
  pain: dor, dores, dói, doem, doloros*, dolorid*
  tender: sensibilidade, sensível
  cough: tosse, tossi*
  sputum: catarro, escarro, expectoração
  breathless:
    dispneia, falta de ar, dificuldade para respirar, dificuldade em respirar, dificuldade
    respiratória
  breathe: respira, respirar, respirando
  wheeze: chiado*, sibil*
  nausea: náusea*, enjoo*
  vomit: vômito*, vómito*, vomit*
  diarrhoea: diarreia*, diarréia*
  constipation: constipação, prisão de ventre, obstipação
  blood: sangue, sangr*, hemorragia*
  bruise: hematoma*
  rash: erupç*
  itch: coceira, comichão, prurido
  swelling: inch*, edema*
  lump: caroço*, nódulo*, massa
  discharge: secreç*, corrimento
  dizzy: tontur*, tonto, tonta, vertigem
  faint: desmai*, síncope, perdeu a consciência, perda de consciência
  seizure: convuls*
  weak: fraqueza, fraco, fraca
  numb: dormência, dormente*
  tingling: formig*
  tired: cansa*, fadiga
  confused: confus*
  sweat: suor*, sudorese, suando
  palpitations: palpitaç*
  thirst: sede
  vision: visão, visual, visuais
  hearing: audição, auditiv*
  swallow: engol*, deglut*
  speak: fala, falar, falando
  walk: andar, anda, caminh*
  stand: em pé, de pé, levantar
  eat: comer, come, comeu, comendo
  appetite: apetite
  sleep: dormir, dorme, dormiu, sono
  fall: queda*, caiu
  injury: lesão, lesões, trauma*, ferimento*
  smoke: fum*, tabaco, tabagis*
  drink: bebe, beber, álcool
  allergy: alergi*, alérgic*
  medicine: medicament*, medicaç*, remédio*, droga*
  symptom: sintoma*
  surgery: cirurgia*
  diabetes: diabet*, diabétic*
  hypertension: hipertens*, pressão alta
  asthma: asma
  cancer: câncer, cancro, tumor*
  stroke: avc, derrame
  infection: infecç*, infeç*
  pregnant: grávida, gravidez
  suicide: suicíd*, suicid*, automutilação
  travel: viag*, viaj*
  vaccine: vacin*
  head: cabeça
  neck: pescoço
  throat: garganta
  chest: peito, torácic*, tórax
  abdomen: abdom*, abdôm*, barriga, estômago
  back: costas, lombar*
  arm: braço*
  hand: mão, mãos
  leg: perna*
  calf: panturrilha*
  knee: joelho*
  foot: pé, pés
  joint: articul*
  eye: olho, olhos
  ear: ouvido*, orelha*
  heart: coração, cardíac*
  lung: pulm*
  kidney: rim, rins, renal, renais
  liver: fígado, hepátic*
  urine: urin*
  stool: fezes
  left: esquerd*
  right: direit*
  today: hoje
  yesterday: ontem
  pulse: pulso, frequência cardíaca
  blood pressure: pressão arterial, tensão arterial
  respiratory rate: frequência respiratória
  temperature: temperatura
  saturation: saturação, spo2
  glucose: glicose, glicemia
  weight: peso, pesa
  creatinine: creatinina
  haemoglobin: hemoglobina
  platelets: plaqueta*
  sodium: sódio
  seconds: segundos
  minute: minuto, minutos
  hour: hora, horas
  day: dia, dias
  week: semana, semanas
  month: mês, meses
  year: ano, anos
  time: vez, vezes
  tablet: comprimido*, cápsula*
  puff: jato*, inalaç*
  drop: gota, gotas
  teaspoon: colher de chá, colheres de chá
  tablespoon: colher de sopa, colheres de sopa
  pack: maço*
  unit: unidade, unidades, ui, u
  pound: libra, libras
  ounce: onça*
  inch: polegada*
  mile: milha*
  degree: grau, graus
  bpm: bpm, batimentos
  paracetamol: acetaminofeno
  nitroglycerin: trinitrato de glicerila
  aspirin: ácido acetilsalicílico, aas
  folic acid: ácido fólico
  valproate: ácido valproico
  lithium: lítio
  iron: ferro, ferroso
  potassium: potássio
  calcium: cálcio
  magnesium: magnésio
  antibiotic: antibiótico*
  steroid: esteroide*, corticoide*, corticosteroide*
  anticoagulant: anticoagulante*
  antidepressant: antidepressivo*
  antihistamine: anti-histamínico*
  antacid: antiácido*
  diuretic: diurético*
  contraceptive: anticoncepciona*, contraceptiv*
  chemotherapy: quimioterapia
  plan b: plan b
  fish oil: óleo de peixe
  st john's wort: erva de são joão
  mg: miligrama*
  mcg: micrograma*
  g: grama, gramas
  kg: quilo, quilos, quilograma*
  ml: mililitro*
  dl: decilitro*
  l: litro, litros
  mmol: milimol*
  mm: milímetro*
  cm: centímetro*
  m: metro, metros
  km: quilômetro*
  percent: por cento
  celsius: graus celsius
  fahrenheit: graus fahrenheit
  not: não, sem, nunca, jamais, nem, nenhum, nenhuma, nada, incapaz, ausência de
  denies: nega, negou, nego
  negative: negativ*, ausente*
  or: ou
  and: e, com
  but:
    mas, porém, embora, apenas, só, exceto, porque, desde, quando, enquanto, após, depois, apesar de
  he: ele, ela, eu
  a: um, uma
  per: por, ao, cada
  point: vírgula
  less than: menos de
  more than: mais de
  zero: zero
  two: dois, duas
  three: três
  four: quatro
  five: cinco
  six: seis
  seven: sete
  eight: oito
  nine: nove
  ten: dez
  eleven: onze
  twelve: doze, dúzia, uma dúzia
  thirteen: treze
  fourteen: catorze, quatorze
  fifteen: quinze
  sixteen: dezesseis, dezasseis
  seventeen: dezessete, dezassete
  eighteen: dezoito
  nineteen: dezenove, dezanove
  twenty: vinte
  thirty: trinta
  forty: quarenta
  fifty: cinquenta
  sixty: sessenta
  seventy: setenta
  eighty: oitenta
  ninety: noventa
  hundred: cem, cento
  thousand: mil
  half: meio, meia, metade
  both: ambos, ambas
  first: primeir*
  second: segundo, segunda
  third: terceir*
  fourth: quarto, quarta
  fifth: quinto, quinta
  sixth: sexto, sexta
  head pain: cefaleia*
  back pain: lombalgia
  ear pain: otalgia
  blood urine: hematúria
  non fever: afebril
  non pain: indolor*
  non symptom: assintomátic*
  non change: inalterad*
  per day: diário, diária, diários, diárias, diariamente, todos os dias
  per week: semanal*
  per month: mensal*
  two hundred: duzent*
  three hundred: trezent*
  four hundred: quatrocent*
  five hundred: quinhent*
