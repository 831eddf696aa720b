# Model-written and model-labelled. Each rewrite is faithful; each replacement in `faults` spoils it.
- language: en
  original: "I have had a cough for three weeks and no fever. I take lisinopril 10 mg daily."
  rewrite: "I been coughin' three weeks now but I ain't got no fever. I take that lisinopril, 10 mg every day."
  faults:
    "ain't got no fever": "got a fever"
    "three weeks": "three days"
- language: en
  original: "My blood sugar was 240 this morning. I did not take my insulin last night."
  rewrite: "My sugar was 240 this mornin'. I ain't take my insulin last night."
  faults:
    "I ain't take": "I took"
    "240": "204"
- language: en
  original: "A 62-year-old man has chest pain but no shortness of breath. Pulse is 110 and respiratory rate 22."
  rewrite: "So this 62-year-old guy's got chest pain, but he's not short of breath. Pulse 110, breathing rate 22."
  faults:
    "Pulse 110, breathing rate 22": "Pulse 22, breathing rate 110"
    "got chest pain, but he's not short": "got no chest pain, but he's short"
- language: en
  original: "She denies nausea, vomiting, or diarrhea. She takes sertraline 50 mg and omeprazole 20 mg."
  rewrite: "She say she ain't had no nausea, no throwing up, no diarrhea neither. She on sertraline 50 mg and omeprazole 20 mg."
  faults:
    "no throwing up": "some throwing up"
    "sertraline 50 mg and omeprazole 20": "sertraline 20 mg and omeprazole 50"
- language: en
  original: "I fell two days ago and my wrist is swollen. I cannot move my fingers."
  rewrite: "Oh my gosh, I took the most awful tumble two days ago and my wrist has puffed up like a balloon! I simply can't move my fingers!"
  faults:
    "simply can't": "can still"
    "two days": "a few days"
- language: en
  original: "My temperature is 38.9 °C. I took two paracetamol tablets four hours ago."
  rewrite: "Um, I'm not really sure how to say this, but my temperature is 38.9 °C. I took, like, two paracetamol tablets four hours ago."
  faults:
    "paracetamol": "ibuprofen"
    "38.9": "39.8"
- language: en
  original: "He is a 45-year-old who does not smoke or drink. He has had heartburn for 6 months."
  rewrite: "He's 45, disnae smoke or drink, and he's had the heartburn for six months."
  faults:
    "disnae smoke or drink": "smokes but disnae drink"
    "six months": "six weeks"
- language: en
  original: "I stopped warfarin last week and started apixaban 5 mg twice a day. I have no bleeding."
  rewrite: "Came off the warfarin last week and went on apixaban, 5 mg two times a day. No bleeding at all."
  faults:
    "warfarin last week and went on apixaban": "apixaban last week and went on warfarin"
    "two times": "three times"
- language: en
  original: "The pain is 8 out of 10 and does not spread to my arm. Aspirin has not helped."
  rewrite: "Honestly the pain's a solid eight out of ten. It doesn't go down my arm, and aspirin hasn't done a thing."
  faults:
    "doesn't go": "goes"
    "and aspirin hasn't done a thing": "and nothing has helped"
- language: en
  original: "My son is 3 years old and has a rash. He is not vomiting and he is drinking normally."
  rewrite: "My lil boy 3 years old and he got a rash. He ain't throwin' up and he drinkin' like normal."
  faults:
    "ain't throwin' up and he drinkin'": "throwin' up and he ain't drinkin'"
    "a rash.": "a rash for 2 days."
- language: en
  original: "Patient is afebrile. Blood pressure 150/95. Takes amlodipine 5 mg. No headache or visual changes."
  rewrite: "The patient has no fever. Their blood pressure is 150 over 95, and they take 5 mg of amlodipine. They have no headache and no changes in vision."
  faults:
    "150 over 95": "95 over 150"
    "5 mg": "5 mcg"
- language: en
  original: "I have never had a seizure before. It lasted about 2 minutes. I am not on any medication."
  rewrite: "I ain't never had no seizure before. It went on 'bout two minutes. I don't take no medicine."
  faults:
    "ain't never had no": "had a"
    "don't take no medicine": "take Keppra"
- language: en
  original: "I use my albuterol inhaler four times a day and I still wheeze. I don't have a fever."
  rewrite: "I am using my albuterol inhaler four times daily, and still the wheezing is there. Fever is not there."
  faults:
    "Fever is not there": "Fever is also there"
    "albuterol inhaler": "inhaler"
- language: en
  original: "I've lost 15 pounds in 2 months without trying. There is no blood in my stool."
  rewrite: "You won't believe this: I have dropped fifteen pounds in two months without even trying! No blood in my stool, though."
  faults:
    "pounds": "kilos"
    "No blood": "There's blood"
- language: en
  original: "Her left leg is swollen but not painful. She had surgery 10 days ago and takes Zorvexa 40 mg."
  rewrite: "Her left leg all swole up but it don't hurt. She had surgery ten days back and she take Zorvexa 40 mg."
  faults:
    "Zorvexa": "Trilomax"
    "don't hurt": "hurt"
- language: en
  original: "I can't sleep and I have no appetite. I have no thoughts of suicide. I take fluoxetine 20 mg."
  rewrite: "Can't get a wink of sleep and my appetite's gone. I've no thoughts of suicide, mind. I'm on fluoxetine 20 mg."
  faults:
    "I've no thoughts": "I've thoughts"
    "20 mg": "40 mg"
- language: es
  original: "A 58-year-old man has had chest pain for 40 minutes. He has no fever or cough. He takes metformin 850 mg twice daily."
  rewrite: "Un hombre de 58 años tiene dolor en el pecho desde hace 40 minutos. No tiene fiebre ni tos. Toma metformina 850 mg dos veces al día."
  faults:
    "No tiene fiebre ni tos": "Tiene fiebre pero no tos"
    "metformina": "metoprolol"
- language: es
  original: "Her temperature is 38.5 °C and her pulse is 104. She cannot keep fluids down."
  rewrite: "Su temperatura es de 38,5 °C y su pulso es de 104. No puede retener líquidos."
  faults:
    "38,5": "35,8"
    "No puede": "Puede"
- language: es
  original: "I take levothyroxine 75 micrograms every morning. I am not pregnant and I have no allergies."
  rewrite: "Tomo 75 microgramos de levotiroxina cada mañana. No estoy embarazada y no tengo alergias."
  faults:
    "microgramos": "miligramos"
    "No estoy": "Estoy"
- language: es
  original: "He hit his head an hour ago. He did not lose consciousness and has vomited twice. He takes warfarin."
  rewrite: "Se golpeó la cabeza hace una hora. No perdió el conocimiento y ha vomitado dos veces. Toma warfarina."
  faults:
    "una hora": "un día"
    "No perdió el conocimiento y ha": "Perdió el conocimiento y no ha"
- language: es
  original: "A 7-year-old girl has had earache for three days. There is no discharge, and ibuprofen helps."
  rewrite: "Una niña de 7 años tiene dolor de oído desde hace tres días. No hay supuración y el ibuprofeno le ayuda."
  faults:
    "tres": "trece"
    "No hay": "Hay"
- language: es
  original: "She has not missed any doses of clopidogrel. Her platelets are 95,000."
  rewrite: "No ha olvidado ninguna dosis de clopidogrel. Sus plaquetas son 95.000."
  faults:
    "95.000": "9.500"
    "No ha olvidado ninguna": "Ha olvidado alguna"
- language: fr
  original: "A 72-year-old woman has been dizzy for two weeks. She has not fallen. She takes furosemide 40 mg and ramipril 2.5 mg."
  rewrite: "Une femme de 72 ans a des vertiges depuis deux semaines. Elle n'est pas tombée. Elle prend du furosémide 40 mg et du ramipril 2,5 mg."
  faults:
    "2,5": "25"
    "n'est pas tombée": "est tombée"
- language: fr
  original: "I have a sore throat but no trouble breathing. I took 1 g of paracetamol six hours ago."
  rewrite: "J'ai mal à la gorge mais je n'ai pas de difficulté à respirer. J'ai pris 1 g de paracétamol il y a six heures."
  faults:
    "1 g": "1 mg"
    "paracétamol": "codéine"
- language: fr
  original: "He has no chest pain. His blood pressure is 182/110. He has not taken amlodipine for five days."
  rewrite: "Il n'a pas de douleur thoracique. Sa tension artérielle est de 182/110. Il n'a pas pris d'amlodipine depuis cinq jours."
  faults:
    "n'a pas pris d'": "a pris de l'"
    "182/110": "128/110"
- language: fr
  original: "The wound is 3 cm long and is not deep. She has no numbness."
  rewrite: "La plaie mesure 3 cm de long et n'est pas profonde. Elle ne ressent aucun engourdissement."
  faults:
    "3 cm": "3 mm"
    "n'est pas profonde": "est profonde"
- language: fr
  original: "He smokes twenty cigarettes a day and has never had a stroke. He is seventy-five."
  rewrite: "Il fume vingt cigarettes par jour et n'a jamais eu d'AVC. Il a soixante-quinze ans."
  faults:
    "soixante-quinze": "soixante-cinq"
    "n'a jamais eu d'AVC": "a déjà eu un AVC"
- language: fr
  original: "She has had diarrhoea since yesterday, without blood or fever. She is on amoxicillin 500 mg three times a day."
  rewrite: "Elle a la diarrhée depuis hier, sans sang ni fièvre. Elle est sous amoxicilline 500 mg trois fois par jour."
  faults:
    "sans sang ni fièvre": "avec du sang, sans fièvre"
    "par jour": "par semaine"
- language: de
  original: "A 66-year-old man has had back pain for four days. He has no fever and no weakness. He takes diclofenac 50 mg."
  rewrite: "Ein 66-jähriger Mann hat seit vier Tagen Rückenschmerzen. Er hat kein Fieber und keine Schwäche. Er nimmt Diclofenac 50 mg."
  faults:
    "keine Schwäche": "Schwäche"
    "vier Tagen": "vier Wochen"
- language: de
  original: "She does not smoke. Her potassium is 5.8 mmol/L. She takes spironolactone 25 mg once daily."
  rewrite: "Sie raucht nicht. Ihr Kalium liegt bei 5,8 mmol/l. Sie nimmt einmal täglich 25 mg Spironolacton."
  faults:
    "raucht nicht": "raucht"
    "5,8": "4,8"
- language: de
  original: "I have a headache but no neck stiffness. I cannot tolerate bright light."
  rewrite: "Ich habe Kopfschmerzen, aber keine Nackensteifigkeit. Ich kann helles Licht nicht ertragen."
  faults:
    "Kopfschmerzen, aber keine": "keine Kopfschmerzen, aber"
    "nicht ertragen": "gut ertragen"
- language: de
  original: "His pulse is 48 and his blood pressure is 100/60. He took bisoprolol twice by mistake."
  rewrite: "Sein Puls beträgt 48 und sein Blutdruck 100/60. Er hat versehentlich zweimal Bisoprolol eingenommen."
  faults:
    "zweimal": "dreimal"
    "Bisoprolol": "Metoprolol"
- language: de
  original: "She has not passed urine for twelve hours. She has no abdominal pain."
  rewrite: "Sie hat seit zwölf Stunden keinen Urin gelassen. Sie hat keine Bauchschmerzen."
  faults:
    "Bauchschmerzen": "Brustschmerzen"
    "zwölf": "zwei"
- language: de
  original: "He denies chest pain, palpitations and shortness of breath. He weighs 92 kg."
  rewrite: "Er verneint Brustschmerzen, Herzklopfen und Atemnot. Er wiegt 92 kg."
  faults:
    ", Herzklopfen und Atemnot": " und Herzklopfen, hat aber Atemnot"
    "92": "29"
- language: pt
  original: "A 34-year-old woman has had a fever for five days. She has no rash. She took azithromycin 500 mg for three days."
  rewrite: "Uma mulher de 34 anos tem febre há cinco dias. Ela não tem erupção cutânea. Tomou azitromicina 500 mg por três dias."
  faults:
    "cinco dias. Ela não tem erupção cutânea. Tomou azitromicina 500 mg por três": "três dias. Ela não tem erupção cutânea. Tomou azitromicina 500 mg por cinco"
    "azitromicina": "claritromicina"
- language: pt
  original: "I have pain in my knee and cannot walk. I have no swelling."
  rewrite: "Tenho dor no joelho e não consigo andar. Não tenho inchaço."
  faults:
    "não consigo": "consigo"
    "Não tenho inchaço": "Tenho inchaço"
- language: pt
  original: "His glucose is 3.1 mmol/L. He injected 24 units of insulin and did not eat."
  rewrite: "A glicemia dele é de 3,1 mmol/L. Ele injetou 24 unidades de insulina e não comeu."
  faults:
    "24": "42"
    "não comeu": "comeu"
- language: pt
  original: "She takes warfarin and her INR is 4.5. There is no bleeding or bruising."
  rewrite: "Ela toma varfarina e o seu INR é 4,5. Não há sangramento nem hematomas."
  faults:
    "varfarina": "heparina"
    "nem hematomas": "mas há hematomas"
- language: pt
  original: "He has had no cough, wheeze or chest pain in the last two weeks."
  rewrite: "Ele não teve tosse, chiado ou dor no peito nas últimas duas semanas."
  faults:
    "duas": "doze"
    "não teve": "teve"
- language: pt
  original: "The baby is 6 months old and has not had a wet nappy for 10 hours."
  rewrite: "O bebê tem 6 meses e não molha a fralda há 10 horas."
  faults:
    "6 meses": "6 semanas"
    "não molha": "molha"
- language: zh
  original: "A 60-year-old man has had chest pain for 2 hours. He has no fever. He takes aspirin 100 mg daily."
  rewrite: "一名60岁男性胸痛2小时。他没有发烧。他每天服用阿司匹林100毫克。"
  faults:
    "没有发烧": "有发烧"
    "阿司匹林": "氯吡格雷"
- language: zh
  original: "She has had a cough for three days, with no shortness of breath or vomiting. Her temperature is 38.2 °C."
  rewrite: "她咳嗽三天，没有呼吸急促或呕吐。她的体温是38.2°C。"
  faults:
    "三天": "三周"
    "或呕吐": "，但有呕吐"
- language: zh
  original: "I take metformin 500 mg twice a day. I do not drink alcohol."
  rewrite: "我每天服用两次二甲双胍，每次500毫克。我不喝酒。"
  faults:
    "两次": "三次"
    "不喝酒": "喝酒"
- language: zh
  original: "His blood pressure is 160/100 and his pulse is 88. He has no headache or dizziness."
  rewrite: "他的血压为160/100，脉搏为88。他没有头痛或头晕。"
  faults:
    "88": "98"
    "头痛": "胸痛"
- language: zh
  original: "A 25-year-old woman has abdominal pain. She is not allergic to penicillin."
  rewrite: "一位25岁的女性腹痛。她对青霉素不过敏。"
  faults:
    "不过敏": "过敏"
    "25岁": "52岁"
- language: zh
  original: "He cannot lift his right arm. It began 30 minutes ago. He has never had a stroke."
  rewrite: "他无法抬起右臂。症状始于30分钟前。他从未中风过。"
  faults:
    "30分钟": "30小时"
    "无法": "可以"
- language: en
  original: "I have had diarrhoea for five days. There is no blood in it and I have not travelled."
  rewrite: "I done had the runs five days now. Ain't no blood in it and I ain't traveled nowhere."
  faults:
    "Ain't no blood": "There's blood"
    "five": "four"
- language: en
  original: "My knee gave way yesterday. I can walk, but I cannot climb stairs. I took 400 mg of ibuprofen."
  rewrite: "Me knee went from under me yesterday. I can walk, like, but I canna climb stairs. Took 400 mg of ibuprofen."
  faults:
    "can walk, like, but I canna": "canna walk, like, but I can"
    "ibuprofen": "naproxen"
- language: en
  original: "She is 81 and has been confused since this morning. She has no cough and has not fallen."
  rewrite: "She 81 and she been all mixed up since this mornin'. She ain't got no cough and she ain't fell."
  faults:
    "ain't fell": "fell"
    "81": "18"
- language: en
  original: "I take atorvastatin 40 mg at night. My legs ache but they are not weak."
  rewrite: "Sorry to go on, I'm not sure if this matters, but I take atorvastatin 40 mg at night. My legs sort of ache, although they aren't weak."
  faults:
    "sort of ache, although they aren't weak": "don't ache, although they are weak"
    "atorvastatin": "simvastatin"
- language: en
  original: "The rash started two days after I began amoxicillin. My lips are not swollen and I have no trouble breathing."
  rewrite: "Good heavens, this rash exploded across me just two days after I began amoxicillin! My lips aren't swollen, thank goodness, and I have no trouble breathing."
  faults:
    "aren't swollen": "are swollen"
    "two days": "two hours"
- language: en
  original: "His temperature is 102.4 °F and his pulse is 118. He has not had acetaminophen."
  rewrite: "His temp's 102.4 degrees and his pulse is 118. He hasn't had any acetaminophen."
  faults:
    "102.4 degrees and his pulse is 118": "118 degrees and his pulse is 102.4"
    "hasn't had any": "has had some"
- language: en
  original: "I get headaches three times a week. They do not wake me and I have no vomiting."
  rewrite: "I be gettin' headaches three times a week. They don't be wakin' me up and I don't be throwin' up."
  faults:
    "don't be wakin'": "be wakin'"
    "a week": "a day"
- language: en
  original: "I missed two doses of Eliquis. I have no chest pain, palpitations or dizziness."
  rewrite: "Oops, so I totally skipped 2 doses of Eliquis. No chest pain, no palpitations, no dizziness."
  faults:
    "Eliquis": "Xarelto"
    "no palpitations": "lots of palpitations"
- language: en
  original: "A 9-year-old has had a limp for a week with no injury. He has no fever and is eating well."
  rewrite: "This nine-year-old's been limping for a week, and he never hurt himself. He's got no fever and he's eating grand."
  faults:
    "no fever and he's eating": "a fever and he's not eating"
    "nine": "five"
- language: en
  original: "My blood pressure was 178/104 today. I have not run out of losartan."
  rewrite: "Doctor, today itself my BP was 178 by 104. Losartan has not run out."
  faults:
    "178": "187"
    "has not run": "has run"
- language: en
  original: "I drink four beers a night and I do not use drugs. My hands shake in the morning."
  rewrite: "I put away four beers a night but I don't mess with no drugs. My hands get to shakin' of a mornin'."
  faults:
    "four": "fourteen"
    "don't mess with no": "mess with"
- language: en
  original: "The lump is 2 cm wide and is painless. It has not grown in six months."
  rewrite: "The lump's about two centimetres across and doesn't hurt. It hasn't got any bigger in six months."
  faults:
    "doesn't hurt": "hurts"
    "hasn't got any": "has got"
- language: es
  original: "A 47-year-old woman has had palpitations for three hours. She has not fainted and has no chest pain."
  rewrite: "Una mujer de 47 años presenta palpitaciones desde hace tres horas. No se ha desmayado y no tiene dolor torácico."
  faults:
    "No se ha desmayado": "Se ha desmayado"
    "tres horas": "tres días"
- language: es
  original: "He takes enalapril 20 mg and furosemide 40 mg. His ankles are swollen but he is not short of breath."
  rewrite: "Toma enalapril 20 mg y furosemida 40 mg. Tiene los tobillos hinchados, pero no le falta el aire."
  faults:
    "20 mg y furosemida 40": "40 mg y furosemida 20"
    "no le falta": "le falta"
- language: es
  original: "My daughter is 18 months old. She will not eat and her temperature is 39.4 °C."
  rewrite: "Mi hija tiene 18 meses. No quiere comer y su temperatura es de 39,4 °C."
  faults:
    "meses": "años"
    "No quiere": "Quiere"
- language: es
  original: "I cut my finger half an hour ago. It is no longer bleeding and I can bend it."
  rewrite: "Me corté el dedo hace media hora. Ya no sangra y puedo doblarlo."
  faults:
    "Ya no sangra y puedo": "Todavía sangra y no puedo"
    "media hora": "una hora"
- language: es
  original: "She has never had asthma. She took cetirizine 10 mg, without relief."
  rewrite: "Nunca ha tenido asma. Tomó 10 mg de cetirizina, sin alivio."
  faults:
    "sin alivio": "con alivio"
    "cetirizina": "loratadina"
- language: fr
  original: "A 55-year-old man has had back pain for ten days. He has no weakness in his legs and no fever."
  rewrite: "Un homme de 55 ans a mal au dos depuis dix jours. Il n'a pas de faiblesse dans les jambes ni de fièvre."
  faults:
    "ni de fièvre": "mais il a de la fièvre"
    "dix jours": "dix mois"
- language: fr
  original: "I take sertraline 100 mg daily. I have no suicidal thoughts, but I do not sleep."
  rewrite: "Je prends 100 mg de sertraline par jour. Je n'ai pas d'idées suicidaires, mais je ne dors pas."
  faults:
    "Je n'ai pas d'idées": "J'ai des idées"
    "100": "10"
- language: fr
  original: "Her glucose is 14.2 mmol/L. She is thirsty but has not vomited."
  rewrite: "Sa glycémie est de 14,2 mmol/L. Elle a soif mais n'a pas vomi."
  faults:
    "14,2": "4,2"
    "a soif mais n'a pas vomi": "n'a pas soif mais a vomi"
- language: fr
  original: "He was bitten by a dog two hours ago. He is not allergic to penicillin."
  rewrite: "Il a été mordu par un chien il y a deux heures. Il n'est pas allergique à la pénicilline."
  faults:
    "n'est pas allergique": "est allergique"
    "deux": "douze"
- language: fr
  original: "The eye is not painful and her vision has not changed. She uses two drops of timolol."
  rewrite: "L'œil n'est pas douloureux et sa vision n'a pas changé. Elle utilise deux gouttes de timolol."
  faults:
    "n'a pas changé": "a changé"
    "timolol": "latanoprost"
- language: de
  original: "A 39-year-old woman has had a cough for two weeks. She has no fever and does not smoke."
  rewrite: "Eine 39-jährige Frau hat seit zwei Wochen Husten. Sie hat kein Fieber und raucht nicht."
  faults:
    "raucht nicht": "raucht"
    "39": "93"
- language: de
  original: "He takes apixaban 5 mg twice daily. He fell yesterday but did not hit his head."
  rewrite: "Er nimmt zweimal täglich 5 mg Apixaban. Er ist gestern gestürzt, hat sich aber nicht den Kopf gestoßen."
  faults:
    "aber nicht den": "dabei den"
    "zweimal": "einmal"
- language: de
  original: "I have been dizzy for three days. I have no hearing loss and no headache."
  rewrite: "Mir ist seit drei Tagen schwindelig. Ich habe keinen Hörverlust und keine Kopfschmerzen."
  faults:
    "keinen Hörverlust": "einen Hörverlust"
    "drei": "dreißig"
- language: de
  original: "Her blood pressure is 88/54. She cannot stand. She has had no alcohol."
  rewrite: "Ihr Blutdruck beträgt 88/54. Sie kann nicht stehen. Sie hat keinen Alkohol getrunken."
  faults:
    "88/54": "88/45"
    "nicht stehen": "stehen"
- language: de
  original: "The wound is not infected. He finished seven days of doxycycline."
  rewrite: "Die Wunde ist nicht infiziert. Er hat eine siebentägige Behandlung mit Doxycyclin beendet."
  faults:
    "nicht infiziert": "infiziert"
    "Doxycyclin": "Clindamycin"
- language: pt
  original: "A 70-year-old man has lost 6 kg in three months. He has no pain and no difficulty swallowing."
  rewrite: "Um homem de 70 anos perdeu 6 kg em três meses. Não tem dor nem dificuldade para engolir."
  faults:
    "nem dificuldade": "mas tem dificuldade"
    "6 kg": "6 libras"
- language: pt
  original: "I use salbutamol every four hours. I have no fever but I cannot sleep."
  rewrite: "Uso salbutamol a cada quatro horas. Não tenho febre, mas não consigo dormir."
  faults:
    "quatro": "oito"
    "Não tenho febre": "Tenho febre"
- language: pt
  original: "She has a headache. She is not pregnant. She took 50 mg of sumatriptan."
  rewrite: "Ela está com dor de cabeça. Não está grávida. Tomou 50 mg de sumatriptana."
  faults:
    "Não está": "Está"
    "sumatriptana": "rizatriptana"
- language: pt
  original: "His pulse is 130 and irregular. He has never taken anticoagulants."
  rewrite: "O pulso dele é de 130 e irregular. Ele nunca tomou anticoagulantes."
  faults:
    "nunca": "já"
    "130": "103"
- language: pt
  original: "The burn is 4 cm wide, without blisters. It happened twenty minutes ago."
  rewrite: "A queimadura tem 4 cm de largura, sem bolhas. Aconteceu há vinte minutos."
  faults:
    "sem bolhas": "com bolhas"
    "vinte": "trinta"
- language: zh
  original: "A 45-year-old woman has had diarrhoea for four days. She has no fever and no abdominal pain."
  rewrite: "一名45岁女性腹泻四天。她没有发热，也没有腹痛。"
  faults:
    "也没有腹痛": "但有腹痛"
    "四天": "十四天"
- language: zh
  original: "He takes warfarin 3 mg daily. He has no bleeding."
  rewrite: "他每天服用3毫克华法林。他没有出血。"
  faults:
    "华法林": "肝素"
    "3毫克": "3克"
- language: zh
  original: "I have been dizzy for a week. I do not smoke and I have no diabetes."
  rewrite: "我头晕一周了。我不吸烟，也没有糖尿病。"
  faults:
    "一周": "一个月"
    "不吸烟": "吸烟"
- language: zh
  original: "Her pulse is 120 and her temperature is 39.5 °C. She cannot swallow."
  rewrite: "她的脉搏是120，体温是39.5°C。她无法吞咽。"
  faults:
    "无法": "能够"
    "120": "102"
- language: zh
  original: "The child is 2 years old and has not had a seizure. He was given ibuprofen twice."
  rewrite: "孩子两岁，没有发生过抽搐。给他服用了两次布洛芬。"
  faults:
    "两次": "四次"
    "没有发生过": "发生过"
