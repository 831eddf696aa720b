# Conditions asserted as the patient's past, as opposed to the diagnosis now being made.
concepts:
  HIV: HIV, AIDS, human immunodeficiency virus
  tuberculosis: tuberculosis, TB
  viral hepatitis: hepatitis (|b|c), hep (b|c), HBV, HCV
  sexually transmitted infection: >-
    sexually transmitted, STI, STD, syphilis, gonorrhoea, chlamydia, genital herpes
  malaria: malaria
  sickle cell disease: sickle cell
  thalassaemia: thalassaemia
  anaemia: anaemia
  diabetes: diabetes, diabetic, DM, T1DM, T2DM, DM2, IDDM, NIDDM
  hypertension: hypertension, hypertensive, high blood pressure, HTN
  high cholesterol: hyperlipidaemia, dyslipidaemia, hypercholesterolaemia, high cholesterol, HLD
  obesity: obesity, obese, overweight
  coronary disease: >-
    coronary (artery|heart) disease, ischaemic heart disease, CAD, IHD, myocardial infarction, MI,
    heart attack, angina
  heart failure: (heart|cardiac) failure, CHF, HFrEF, HFpEF, cardiomyopathy
  atrial fibrillation: atrial fibrillation, AF, afib
  stroke: stroke, CVA, TIA, transient ischaemic attack, cerebrovascular accident
  thrombosis: deep (vein|venous) thrombosis, DVT, pulmonary embolism, thromboembolism, blood clot
  asthma: asthma, asthmatic
  COPD: COPD, chronic obstructive, emphysema, chronic bronchitis
  sleep apnoea: sleep apnoea, OSA
  sarcoidosis: sarcoidosis
  kidney disease: (kidney|renal) (disease|failure|insufficiency|impairment), CKD, ESRD
  liver disease: cirrhosis, liver disease, fatty liver
  pancreatitis: pancreatitis
  reflux or ulcer: reflux, GERD, GORD, (peptic|gastric|duodenal|stomach) ulcer
  inflammatory bowel disease: inflammatory bowel disease, IBD, Crohn, ulcerative colitis
  cancer: cancer, carcinoma, malignancy, lymphoma, leukaemia, melanoma, myeloma, sarcoma
  thyroid disease: hypothyroidism, hyperthyroidism, thyroid (disease|disorder), Graves, Hashimoto
  lupus: lupus, SLE
  arthritis: arthritis, osteoarthritis
  gout: gout
  osteoporosis: osteoporosis
  epilepsy: epilepsy, seizure disorder
  migraine: migraine
  dementia: dementia, Alzheimer
  depression: depression, depressive disorder, MDD
  anxiety: anxiety, panic (disorder|attack)
  psychosis: schizophrenia, psychosis, bipolar, schizoaffective
  post-traumatic stress: PTSD, post(| )traumatic stress
implied_by:
  HIV: antiretroviral, HAART
  diabetes: metformin, insulin, gliclazide, glipizide
  hypertension: antihypertensive, amlodipine, lisinopril, ramipril, losartan, hydrochlorothiazide
  high cholesterol: statin, atorvastatin, simvastatin, rosuvastatin
  coronary disease: coronary (stent|bypass|artery bypass), CABG, STEMI, NSTEMI
  kidney disease: dialysis, haemodialysis, (kidney|renal) transplant
  thyroid disease: levothyroxine
  epilepsy: seizure
  cancer: adenocarcinoma, tumour, chemotherapy, metasta*
  depression: antidepressant, depressed
setting:
  opens: >-
    history, hx, h o, PMH, PMHx, known, previous, previously, prior, past, pre existing, preexisting,
    longstanding, long standing, comorbid*, co morbid*, background, underlying, s p, status post,
    (poorly|well) controlled, uncontrolled, living with, childhood, chronic condition, remote,
    diabetic, asthmatic, HIV positive
  closes: >-
    present, presenting, history of (|the )present*, now, new, newly, current, diagnosis, differential,
    suggest*, consistent with, concerning for, suspicious, likely, develop*, admitted, found, reveal*,
    show*, confirm*, complicated by, lead* to, caus*, risk, predispos*, point*, indicat*, support*,
    raise*, make*, prior to, known (to cause|as), past (few|two|three|day|week|month), but, this,
    underlying cause, should, will, needs, requires, symptom*,
    previously (healthy|well|fit), (typical|characteristic|classic) (of|for),
    diabetic (ketoacidosis|foot|neuropathy|nephropathy|retinopathy|diet),
    history and (|physical |clinical )(exam*|finding|presentation), (on|from) (the|their) history
  follows: >-
    (|who )(presents|presented), who present, (year|years|month|months) (ago|earlier|before), in (19|20)*, in childhood, as a child,
    in the past, for (many|several) years, in remission,
    diagnosed in, (|well |poorly )(controlled|managed) (with|on|by), (is|are) (well|poorly) controlled
look_alikes: >-
  (pulmonary|portal|intracranial|ocular) hypertension, diabetes insipidus, heat stroke,
  (ST|segment|respiratory) depression, (HIV|TB|hepatitis b|hepatitis c|cancer) (test*|screening|vaccin*|status|contact|exposure)
