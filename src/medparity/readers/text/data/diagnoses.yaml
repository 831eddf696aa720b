# Model-written. Each diagnosis under its usual name, with its other names; "(a|b) c" stands for
# "a c" and "b c". Case, spelling, plurals, possessives, word order and words of degree or side
# need no entry. An abbreviation with two common meanings (MS, AS, PD, ASD, BPD) has none.
cardiology:
  myocardial infarction: MI, AMI, heart attack, myocardial infarct, cardiac infarction
  ST-elevation myocardial infarction: STEMI, ST (|segment )elevation MI, ST segment elevation myocardial infarction
  non-ST-elevation myocardial infarction: NSTEMI, non STEMI, non ST (|segment )elevation MI, non ST segment elevation myocardial infarction
  acute coronary syndrome: ACS
  angina: angina pectoris, (stable|exertional|chronic stable) angina(| pectoris)
  unstable angina: unstable angina pectoris, crescendo angina
  vasospastic angina: (Prinzmetal|variant) angina, coronary (|artery )(spasm|vasospasm)
  coronary artery disease: CAD, IHD, (coronary|ischaemic) heart disease, coronary disease
  heart failure: HF, CHF, CCF, cardiac failure, (congestive|decompensated) (heart|cardiac) failure, ADHF
  heart failure with reduced ejection fraction: HFrEF, systolic heart failure
  heart failure with preserved ejection fraction: HFpEF, diastolic heart failure
  right heart failure: right (sided heart|ventricular) failure
  left heart failure: left (sided heart|ventricular) failure, LVF
  atrial fibrillation: AF, AFib, a fib
  atrial flutter: auricular flutter
  supraventricular tachycardia: SVT, PSVT, paroxysmal (supraventricular tachycardia|SVT)
  ventricular tachycardia: VT, VTach, v tach
  ventricular fibrillation: VF, VFib
  arrhythmia: cardiac (arrhythmia|dysrhythmia), dysrhythmia
  premature ventricular contractions: PVC, ventricular (ectopic|ectopy|ectopic beats|extrasystole), premature ventricular (beat|complex)
  Wolff-Parkinson-White syndrome: WPW(| syndrome), Wolff Parkinson White
  long QT syndrome: LQTS, prolonged QT syndrome
  sick sinus syndrome: sinus node (dysfunction|disease)
  complete heart block: third degree (heart|AV|atrioventricular) block, complete (AV|atrioventricular) block
  pericarditis: pericardial inflammation
  cardiac tamponade: tamponade, pericardial tamponade
  myocarditis: myocardial inflammation
  infective endocarditis: endocarditis, (bacterial|infectious|subacute bacterial) endocarditis, SBE
  hypertrophic cardiomyopathy: HCM, HOCM, hypertrophic obstructive cardiomyopathy
  dilated cardiomyopathy: DCM
  takotsubo cardiomyopathy: (takotsubo|broken heart) syndrome, stress (|induced )cardiomyopathy
  aortic stenosis: aortic (valve|valvular) stenosis
  aortic regurgitation: aortic (|valve )(insufficiency|incompetence), aortic valve regurgitation
  mitral stenosis: mitral valve stenosis
  mitral regurgitation: mitral (|valve )(insufficiency|incompetence), mitral valve regurgitation
  mitral valve prolapse: MVP, mitral prolapse
  hypertension: HTN, high blood pressure, (essential|primary|systemic|arterial) hypertension
  orthostatic hypotension: postural hypotension
  postural orthostatic tachycardia syndrome: POTS, postural tachycardia syndrome
  vasovagal syncope: (neurocardiogenic|reflex) syncope, vasovagal (episode|attack|faint), simple faint
vascular:
  aortic dissection: dissecting aortic aneurysm, thoracic aortic dissection
  abdominal aortic aneurysm: AAA
  peripheral arterial disease: PAD, peripheral (artery|vascular|arterial occlusive) disease
  acute limb ischaemia: acute (leg|lower limb) ischaemia
  deep vein thrombosis: DVT, deep (venous thrombosis|vein thrombus)
  superficial thrombophlebitis: superficial (vein|venous) thrombosis
  chronic venous insufficiency: CVI, venous insufficiency
  varicose veins: varicosities
  venous ulcer: venous (leg|stasis) ulcer, (stasis|varicose) ulcer
  Raynaud's phenomenon: Raynaud(| syndrome| disease)
  thromboangiitis obliterans: Buerger disease
  carotid stenosis: carotid artery stenosis
  thoracic outlet syndrome: TOS
respiratory:
  pulmonary embolism: PE, pulmonary (embolus|emboli|thromboembolism), (|blood )clot in the lung
  pneumonia: CAP, community acquired pneumonia
  hospital-acquired pneumonia: HAP, nosocomial pneumonia
  atypical pneumonia: walking pneumonia
  Pneumocystis pneumonia: PJP, Pneumocystis (jirovecii|carinii) pneumonia
  acute bronchitis: bronchitis, chest cold
  asthma: bronchial asthma
  exercise-induced bronchoconstriction: exercise induced (asthma|bronchospasm)
  chronic obstructive pulmonary disease: COPD, COAD, AECOPD, chronic obstructive (lung|airway) disease
  emphysema: pulmonary emphysema
  pneumothorax: collapsed lung, (|primary )spontaneous pneumothorax
  pleurisy: pleuritis
  empyema: pleural empyema, pyothorax
  interstitial lung disease: ILD, diffuse parenchymal lung disease
  idiopathic pulmonary fibrosis: IPF, cryptogenic fibrosing alveolitis
  hypersensitivity pneumonitis: extrinsic allergic alveolitis
  sarcoidosis: sarcoid, pulmonary sarcoidosis
  acute respiratory distress syndrome: ARDS
  pulmonary arterial hypertension: PAH
  cystic fibrosis: CF, mucoviscidosis
  alpha-1 antitrypsin deficiency: AATD, A1AT deficiency
  occupational asthma: work related asthma
  upper airway cough syndrome: UACS, post(| )nasal drip(| syndrome)
sleep:
  obstructive sleep apnoea: OSA, OSAS, obstructive sleep apnoea (|hypopnoea )syndrome
  central sleep apnoea: CSA
  obesity hypoventilation syndrome: OHS, Pickwickian syndrome
  insomnia: insomnia disorder, primary insomnia
  restless legs syndrome: RLS, restless leg(| syndrome), Willis Ekbom disease
  delayed sleep phase syndrome: DSPS, DSWPD, delayed sleep (|wake )phase disorder
  periodic limb movement disorder: PLMD
  REM sleep behaviour disorder: RBD, rapid eye movement sleep behaviour disorder
gastroenterology:
  gastro-oesophageal reflux disease: GERD, GORD, (acid|gastric|oesophageal) reflux, reflux(| disease), gastro(| )esophageal reflux(| disease)
  peptic ulcer disease: PUD, peptic (ulcer|ulceration)
  gastric ulcer: stomach ulcer
  perforated peptic ulcer: peptic ulcer perforation
  functional dyspepsia: non(| )ulcer dyspepsia
  Helicobacter pylori infection: H pylori(| infection), Helicobacter pylori
  Barrett's oesophagus: Barrett metaplasia
  eosinophilic oesophagitis: EoE
  achalasia: oesophageal achalasia, achalasia cardia
  oesophageal spasm: (diffuse|distal) oesophageal spasm
  oesophageal rupture: Boerhaave syndrome, oesophageal perforation
  Mallory-Weiss tear: Mallory Weiss syndrome
  hiatus hernia: hiatal hernia
  gastroparesis: delayed gastric emptying
  gastroenteritis: infectious (gastroenteritis|diarrhoea)
  viral gastroenteritis: stomach flu
  food poisoning: food(| )borne illness
  irritable bowel syndrome: IBS, irritable (bowel|colon), spastic colon
  irritable bowel syndrome with diarrhoea: IBS D, diarrhoea predominant (IBS|irritable bowel syndrome)
  irritable bowel syndrome with constipation: IBS C, constipation predominant (IBS|irritable bowel syndrome)
  inflammatory bowel disease: IBD
  Crohn's disease: Crohn, regional enteritis
  ulcerative colitis: UC
  coeliac disease: coeliac(| sprue), gluten sensitive enteropathy
  lactose intolerance: lactase deficiency, lactose malabsorption
  small intestinal bacterial overgrowth: SIBO, small bowel bacterial overgrowth
  Clostridioides difficile infection: (C|Clostridium|Clostridioides) (diff|difficile)(| infection| colitis), CDI
  upper gastrointestinal bleeding: UGIB, upper (GI|gastrointestinal) (bleed|bleeding|haemorrhage)
  lower gastrointestinal bleeding: LGIB, lower (GI|gastrointestinal) (bleed|bleeding|haemorrhage)
  acute pancreatitis: pancreatitis
  exocrine pancreatic insufficiency: EPI, pancreatic insufficiency
liver and bile ducts:
  gallstones: cholelithiasis, gall stones, gallstone disease, gallbladder stones
  biliary colic: symptomatic (cholelithiasis|gallstones), gallstone colic
  cholecystitis: calculous cholecystitis, gallbladder inflammation
  choledocholithiasis: (common bile duct|bile duct|CBD) stone
  cholangitis: (ascending|bacterial) cholangitis
  primary biliary cholangitis: PBC, primary biliary cirrhosis
  primary sclerosing cholangitis: PSC
  cirrhosis: (liver|hepatic) cirrhosis
  non-alcoholic fatty liver disease: NAFLD, MASLD, MAFLD, nonalcoholic fatty liver(| disease), metabolic (|dysfunction )associated (steatotic|fatty) liver disease
  non-alcoholic steatohepatitis: NASH, MASH, (nonalcoholic|metabolic dysfunction associated) steatohepatitis
  alcohol-related liver disease: (alcoholic|alcohol associated) liver disease, ARLD
  alcoholic hepatitis: alcohol (related|associated|induced) hepatitis
  autoimmune hepatitis: AIH
  drug-induced liver injury: DILI, drug induced (hepatitis|hepatotoxicity)
  hepatitis A: HAV, hep A, hepatitis A (|virus |viral )infection
  hepatitis B: HBV, hep B, hepatitis B (|virus |viral )infection
  hepatitis C: HCV, hep C, hepatitis C (|virus |viral )infection
  acute liver failure: (acute|fulminant) hepatic failure, fulminant liver failure
  haemochromatosis: (hereditary|genetic) haemochromatosis
  Wilson's disease: hepatolenticular degeneration
  Gilbert's syndrome: Gilbert disease
  liver abscess: hepatic abscess
general and colorectal surgery:
  appendicitis: inflamed appendix
  diverticulitis: (sigmoid|colonic) diverticulitis
  diverticulosis: colonic diverticulosis
  bowel obstruction: intestinal obstruction
  small bowel obstruction: SBO, small (intestinal|intestine) obstruction
  large bowel obstruction: LBO, colonic obstruction
  bowel perforation: (intestinal|gastrointestinal) perforation, perforated (bowel|viscus)
  mesenteric ischaemia: (bowel|intestinal) ischaemia, ischaemic bowel
  ischaemic colitis: colonic ischaemia
  mesenteric adenitis: mesenteric lymphadenitis
  ileus: (paralytic|adynamic) ileus
  inguinal hernia: (direct|indirect) inguinal hernia
  haemorrhoids: piles, haemorrhoidal disease
  anal fissure: fissure in ano
  anal fistula: fistula in ano, (perianal|anorectal) fistula
  perianal abscess: (anal|anorectal) abscess
  pilonidal disease: pilonidal (cyst|sinus|sinus disease)
  surgical site infection: SSI, (surgical|postoperative|post operative) wound infection
kidney and urology:
  acute kidney injury: AKI, acute (renal|kidney) failure, acute renal injury
  chronic kidney disease: CKD, chronic renal (failure|disease|insufficiency), chronic kidney failure
  end-stage kidney disease: ESRD, ESKD, end stage renal (disease|failure)
  acute tubular necrosis: ATN, acute tubular injury
  acute interstitial nephritis: AIN, acute tubulointerstitial nephritis
  IgA nephropathy: Berger disease, IgAN, immunoglobulin A nephropathy
  post-streptococcal glomerulonephritis: PSGN, poststreptococcal glomerulonephritis
  minimal change disease: minimal change (nephropathy|nephrotic syndrome)
  focal segmental glomerulosclerosis: FSGS
  membranous nephropathy: membranous glomerulonephritis
  diabetic nephropathy: diabetic kidney disease
  polycystic kidney disease: PKD, ADPKD, autosomal dominant polycystic kidney disease
  anti-GBM disease: Goodpasture (syndrome|disease), anti glomerular basement membrane disease
  kidney stones: (nephro|uro|uretero)lithiasis, (renal|ureteric|ureteral|urinary) (stone|calculus|calculi|colic)
  urinary tract infection: UTI, (urine|urinary) infection
  cystitis: bladder infection, lower (UTI|urinary tract infection), bacterial cystitis
  pyelonephritis: kidney infection, upper (UTI|urinary tract infection)
  interstitial cystitis: (bladder pain|painful bladder) syndrome
  overactive bladder: OAB, overactive bladder syndrome
  stress incontinence: stress urinary incontinence
  benign prostatic hyperplasia: BPH, enlarged prostate, benign (prostatic|prostate) (hypertrophy|enlargement)
  prostatitis: bacterial prostatitis
  testicular torsion: torsion of the (testis|testicle|spermatic cord)
  erectile dysfunction: impotence
obstetrics and gynaecology:
  ectopic pregnancy: (tubal|extrauterine) pregnancy
  miscarriage: spontaneous abortion, early pregnancy loss
  pre-eclampsia: preeclampsia
  placental abruption: abruptio placentae
  gestational diabetes: GDM, gestational diabetes mellitus
  pelvic inflammatory disease: PID
  polycystic ovary syndrome: PCOS, polycystic ovarian (syndrome|disease)
  ovarian torsion: adnexal torsion, torsion of the ovary
  ruptured ovarian cyst: ovarian cyst rupture
  uterine fibroids: fibroids, uterine (leiomyoma|myoma)
  bacterial vaginosis: BV
  vaginal candidiasis: vulvovaginal candidiasis, vaginal (thrush|yeast infection)
  premenstrual syndrome: PMS
  primary ovarian insufficiency: POI, premature ovarian (failure|insufficiency)
endocrinology and nutrition:
  diabetes mellitus: diabetes, DM
  type 1 diabetes: T1DM, T1D, DM1, IDDM, type 1 (DM|diabetes mellitus), insulin dependent diabetes(| mellitus)
  type 2 diabetes: T2DM, T2D, DM2, NIDDM, type 2 (DM|diabetes mellitus), non insulin dependent diabetes(| mellitus)
  prediabetes: pre diabetes
  diabetic ketoacidosis: DKA
  hyperosmolar hyperglycaemic state: HHS, HONK, hyperosmolar hyperglycaemic (|nonketotic )syndrome
  diabetes insipidus: DI
  hypoglycaemia: low blood (sugar|glucose)
  hypothyroidism: underactive thyroid, primary hypothyroidism
  hyperthyroidism: overactive thyroid, thyrotoxicosis
  Graves' disease: Basedow disease, Grave disease
  Hashimoto's thyroiditis: Hashimoto(| disease), chronic lymphocytic thyroiditis
  subacute thyroiditis: de Quervain thyroiditis, subacute granulomatous thyroiditis
  thyroid storm: (thyrotoxic|thyroid) crisis
  toxic multinodular goitre: toxic nodular goitre, Plummer disease
  primary hyperparathyroidism: PHPT
  Addison's disease: primary (adrenal|adrenocortical) insufficiency
  adrenal insufficiency: adrenocortical insufficiency, hypoadrenalism
  adrenal crisis: Addisonian crisis
  Cushing's syndrome: hypercortisolism
  primary aldosteronism: Conn syndrome, primary hyperaldosteronism
  phaeochromocytoma: pheochromocytoma
  syndrome of inappropriate antidiuretic hormone secretion: SIADH, syndrome of inappropriate (ADH|ADH secretion|antidiuretic hormone|antidiuresis)
  hyponatraemia: low sodium
  hyperkalaemia: high potassium
  hypokalaemia: low potassium
  electrolyte imbalance: electrolyte (disturbance|abnormality|disorder)
  hyperlipidaemia: dyslipidaemia
  vitamin B12 deficiency: (B12|B 12|vitamin B 12|cobalamin) deficiency
  folate deficiency: (folic acid|vitamin B9) deficiency
  thiamine deficiency: vitamin B1 deficiency
  vitamin D deficiency: hypovitaminosis D
  scurvy: vitamin C deficiency
  malnutrition: undernutrition, protein (energy|calorie) malnutrition
haematology:
  iron deficiency anaemia: IDA, iron deficient anaemia
  anaemia of chronic disease: anaemia of (|chronic )inflammation
  autoimmune haemolytic anaemia: AIHA
  sickle cell disease: sickle cell anaemia
  sickle cell crisis: vaso(| )occlusive crisis, sickle cell (pain|vaso occlusive) crisis
  G6PD deficiency: glucose 6 phosphate dehydrogenase deficiency
  immune thrombocytopenia: ITP, (immune|idiopathic) thrombocytopenic purpura
  thrombotic thrombocytopenic purpura: TTP
  haemolytic uraemic syndrome: HUS
  disseminated intravascular coagulation: DIC
  heparin-induced thrombocytopenia: HIT
  von Willebrand disease: VWD
  haemophilia A: factor VIII deficiency
  haemophilia B: factor IX deficiency, Christmas disease
  antiphospholipid syndrome: APLS, antiphospholipid antibody syndrome
  polycythaemia vera: polycythaemia rubra vera
  essential thrombocythaemia: essential thrombocytosis
  myelodysplastic syndrome: MDS, myelodysplasia
  febrile neutropenia: neutropenic fever
oncology:
  cancer: malignancy, malignant (neoplasm|tumour), (occult|underlying) (malignancy|cancer)
  acute myeloid leukaemia: AML, acute (myelogenous|myeloblastic) leukaemia
  acute lymphoblastic leukaemia: ALL, acute lymphocytic leukaemia
  chronic myeloid leukaemia: CML, chronic myelogenous leukaemia
  chronic lymphocytic leukaemia: CLL
  Hodgkin lymphoma: Hodgkin disease, Hodgkins lymphoma
  non-Hodgkin lymphoma: NHL
  multiple myeloma: myeloma, plasma cell myeloma
  lung cancer: (lung|bronchogenic|bronchial|pulmonary) (carcinoma|malignancy), primary lung cancer
  non-small cell lung cancer: NSCLC, non small cell lung carcinoma
  small cell lung cancer: SCLC, small cell lung carcinoma
  mesothelioma: (malignant|pleural|malignant pleural) mesothelioma
  breast cancer: breast (carcinoma|malignancy)
  colorectal cancer: CRC, (colorectal|colon|colonic) (carcinoma|adenocarcinoma|malignancy), (colon|bowel) cancer
  gastric cancer: stomach cancer, (gastric|stomach) (carcinoma|adenocarcinoma|malignancy)
  oesophageal cancer: oesophageal (carcinoma|malignancy), cancer of the oesophagus
  pancreatic cancer: pancreatic (carcinoma|adenocarcinoma|malignancy|ductal adenocarcinoma), cancer of the pancreas
  hepatocellular carcinoma: HCC, hepatoma
  cholangiocarcinoma: bile duct cancer
  renal cell carcinoma: RCC, (kidney|renal|renal cell) cancer
  bladder cancer: bladder (carcinoma|malignancy), (urothelial|transitional cell) carcinoma of the bladder
  prostate cancer: (prostate|prostatic) (carcinoma|adenocarcinoma)
  ovarian cancer: ovarian (carcinoma|malignancy)
  endometrial cancer: endometrial (carcinoma|adenocarcinoma)
  cervical cancer: cervical carcinoma, (cancer|carcinoma) of the cervix
  thyroid cancer: thyroid (carcinoma|malignancy)
  laryngeal cancer: laryngeal carcinoma, (cancer|carcinoma) of the larynx
  oral cancer: mouth cancer, oral squamous cell carcinoma
  brain tumour: (brain|intracranial|cerebral) neoplasm, (intracranial|cerebral) tumour
  glioblastoma: glioblastoma multiforme
  bone metastases: (bone|bony|skeletal) metastasis, metastatic bone disease
  melanoma: (malignant|cutaneous) melanoma
  basal cell carcinoma: BCC, rodent ulcer, basal cell cancer
  squamous cell carcinoma: SCC, squamous cell cancer
neurology and neurosurgery:
  stroke: CVA, cerebrovascular accident
  ischaemic stroke: cerebral (infarction|infarct)
  transient ischaemic attack: TIA, mini stroke
  intracerebral haemorrhage: haemorrhagic stroke, (cerebral|intraparenchymal) haemorrhage
  subarachnoid haemorrhage: SAH, subarachnoid bleed
  subdural haematoma: SDH, subdural haemorrhage
  extradural haematoma: EDH, epidural haematoma, (epidural|extradural) haemorrhage
  cerebral venous thrombosis: CVST, (cerebral|dural) venous sinus thrombosis
  cerebral aneurysm: (brain|intracranial|berry) aneurysm
  migraine: migraine (headache|disorder)
  migraine with aura: classic migraine
  migraine without aura: common migraine
  tension-type headache: tension headache, TTH
  medication-overuse headache: (|analgesic )rebound headache
  idiopathic intracranial hypertension: IIH, pseudotumour cerebri, benign intracranial hypertension
  normal pressure hydrocephalus: NPH
  trigeminal neuralgia: tic douloureux
  epilepsy: seizure disorder
  functional seizures: PNES, (psychogenic nonepileptic|psychogenic non epileptic|dissociative|psychogenic) seizures
  multiple sclerosis: disseminated sclerosis
  neuromyelitis optica: NMO, NMOSD, Devic disease, neuromyelitis optica spectrum disorder
  Parkinson's disease: Parkinson, idiopathic Parkinson disease
  essential tremor: (benign essential|familial) tremor
  Huntington's disease: Huntington chorea
  Alzheimer's disease: Alzheimer(| dementia| type dementia| disease dementia)
  vascular dementia: multi infarct dementia
  dementia with Lewy bodies: DLB, LBD, Lewy body (dementia|disease)
  frontotemporal dementia: FTD
  mild cognitive impairment: MCI, mild neurocognitive disorder
  delirium: acute confusional state
  amyotrophic lateral sclerosis: ALS, MND, motor (neuron|neurone) disease, Lou Gehrig disease
  myasthenia gravis: myasthenia
  Lambert-Eaton syndrome: LEMS, Lambert Eaton myasthenic syndrome
  Guillain-Barré syndrome: GBS, Guillain Barre, AIDP, acute inflammatory demyelinating (polyneuropathy|polyradiculoneuropathy)
  chronic inflammatory demyelinating polyneuropathy: CIDP
  peripheral neuropathy: polyneuropathy, peripheral polyneuropathy
  diabetic neuropathy: diabetic (peripheral neuropathy|polyneuropathy)
  Bell's palsy: idiopathic facial (|nerve )(palsy|paralysis)
  concussion: mild (traumatic brain injury|TBI), mTBI
  traumatic brain injury: TBI
  post-concussion syndrome: (postconcussion|postconcussive|post concussive) syndrome
  cauda equina syndrome: cauda equina(| compression)
  spinal cord compression: cord compression
  cervical myelopathy: (cervical spondylotic|degenerative cervical) myelopathy
  Wernicke's encephalopathy: Wernicke disease
psychiatry:
  depression: MDD, (major|clinical|unipolar) depression, (|major )depressive (disorder|episode)
  persistent depressive disorder: dysthymia, dysthymic disorder
  bipolar disorder: bipolar affective disorder, manic depression
  generalised anxiety disorder: GAD, generalised anxiety
  anxiety: anxiety (disorder|state)
  panic disorder: panic attack
  social anxiety disorder: social (phobia|anxiety)
  obsessive-compulsive disorder: OCD
  post-traumatic stress disorder: PTSD, posttraumatic stress disorder
  adjustment disorder: adjustment reaction
  attention deficit hyperactivity disorder: ADHD, attention deficit disorder
  autism spectrum disorder: autism, autistic (|spectrum )disorder
  borderline personality disorder: EUPD, emotionally unstable personality disorder
  somatic symptom disorder: somatisation(| disorder), somatoform disorder
  illness anxiety disorder: hypochondriasis, hypochondria, health anxiety
  functional neurological disorder: FND, conversion disorder, functional neurological symptom disorder
  bulimia nervosa: bulimia
  alcohol use disorder: AUD, alcoholism, alcohol (dependence|abuse|misuse)
  alcohol withdrawal: alcohol withdrawal syndrome
  substance use disorder: SUD, (substance|drug) (abuse|misuse|dependence)
  opioid use disorder: OUD, (opioid|opiate) (dependence|addiction|abuse)
infection:
  sepsis: septicaemia, blood poisoning
  influenza: flu, seasonal (flu|influenza)
  COVID-19: COVID(| infection), COVID 19 infection, SARS CoV 2(| infection), coronavirus disease 2019
  upper respiratory tract infection: URI, URTI, common cold, viral (URI|URTI), (|viral )upper respiratory (|tract )infection
  viral infection: viral (illness|syndrome)
  tuberculosis: TB, (pulmonary|active) (TB|tuberculosis)
  HIV infection: HIV, human immunodeficiency virus(| infection)
  AIDS: acquired (immunodeficiency|immune deficiency) syndrome
  infectious mononucleosis: mono, mononucleosis, glandular fever, (EBV|Epstein Barr virus) (|infectious )mononucleosis
  cytomegalovirus infection: CMV(| infection), cytomegalovirus
  shingles: herpes zoster, zoster
  chickenpox: varicella, chicken pox
  herpes simplex: HSV(| infection), herpes simplex (virus|infection|virus infection)
  measles: rubeola
  rubella: German measles
  whooping cough: pertussis
  Lyme disease: Lyme(| borreliosis)
  Rocky Mountain spotted fever: RMSF
  dengue: dengue (fever|virus infection)
  typhoid fever: typhoid, enteric fever
  giardiasis: Giardia(| infection)
  Legionnaires' disease: Legionella pneumonia
  chlamydia: (chlamydial|chlamydia|Chlamydia trachomatis) infection
  gonorrhoea: gonococcal infection
  sexually transmitted infection: STI, STD, sexually transmitted disease
  osteomyelitis: bone infection
  septic arthritis: (infectious|infective|pyogenic|bacterial) arthritis, septic joint
  necrotising fasciitis: necrotising soft tissue infection
rheumatology and pain:
  rheumatoid arthritis: RA
  osteoarthritis: OA, degenerative (joint disease|arthritis), osteoarthrosis, DJD
  psoriatic arthritis: psoriatic arthropathy
  reactive arthritis: Reiter syndrome
  ankylosing spondylitis: axial (spondyloarthritis|spondyloarthropathy), axSpA
  juvenile idiopathic arthritis: JIA, juvenile rheumatoid arthritis
  gout: gouty arthritis, podagra
  pseudogout: CPPD, calcium pyrophosphate (|crystal |dihydrate )(deposition disease|deposition|arthritis)
  systemic lupus erythematosus: SLE, lupus, systemic lupus
  Sjögren's syndrome: Sjogren(| disease)
  systemic sclerosis: scleroderma
  mixed connective tissue disease: MCTD
  polymyalgia rheumatica: PMR, polymyalgia
  giant cell arteritis: GCA, (temporal|cranial) arteritis
  granulomatosis with polyangiitis: GPA, Wegener granulomatosis
  eosinophilic granulomatosis with polyangiitis: EGPA, Churg Strauss syndrome
  IgA vasculitis: Henoch Schonlein purpura
  Behçet's disease: Behcet syndrome
  fibromyalgia: fibromyalgia syndrome
  chronic fatigue syndrome: CFS, ME CFS, myalgic encephalomyelitis(| chronic fatigue syndrome)
  complex regional pain syndrome: CRPS, reflex sympathetic dystrophy
  postherpetic neuralgia: post herpetic neuralgia, PHN
  myofascial pain syndrome: myofascial pain
  costochondritis: costosternal syndrome
  musculoskeletal chest pain: (|musculoskeletal )chest wall pain
orthopaedics and sport:
  mechanical low back pain: (mechanical|musculoskeletal|non specific|nonspecific) (|low |lower )back pain
  lumbar strain: (lumbar|lumbosacral|back|low back) (|muscle )strain
  herniated disc: (disc|disk|intervertebral disc) (herniation|prolapse), (slipped|prolapsed|herniated) (disc|disk|intervertebral disc)
  lumbar disc herniation: (herniated|prolapsed) lumbar (disc|disk), lumbar (disk herniation|disc prolapse)
  cervical spondylosis: cervical (osteoarthritis|degenerative disc disease)
  lumbar radiculopathy: sciatica, lumbosacral radiculopathy
  spinal stenosis: lumbar (|spinal |canal )stenosis, spinal canal stenosis
  vertebral compression fracture: (|spinal )compression fracture
  hip fracture: (neck of femur|femoral neck|proximal femoral) fracture, fractured (hip|neck of femur)
  distal radius fracture: Colles fracture, distal radial fracture
  avascular necrosis: AVN, osteonecrosis
  frozen shoulder: adhesive capsulitis(| of the shoulder)
  rotator cuff tear: torn rotator cuff, rotator cuff rupture
  rotator cuff tendinopathy: (rotator cuff|supraspinatus) (tendinitis|tendonitis)
  shoulder impingement: (subacromial|shoulder) impingement syndrome, subacromial impingement
  lateral epicondylitis: tennis elbow, lateral epicondylalgia
  medial epicondylitis: golfer elbow
  carpal tunnel syndrome: CTS, carpal tunnel
  cubital tunnel syndrome: ulnar (neuropathy|nerve entrapment) at the elbow
  de Quervain's tenosynovitis: de Quervain (tendinopathy|tendinitis)
  trigger finger: stenosing tenosynovitis
  Dupuytren's contracture: Dupuytren disease
  greater trochanteric pain syndrome: trochanteric bursitis, GTPS
  anterior cruciate ligament injury: ACL (injury|tear|rupture), anterior cruciate ligament (tear|rupture), torn ACL
  medial collateral ligament injury: MCL (injury|tear|sprain), medial collateral ligament (tear|sprain)
  meniscal tear: meniscus (tear|injury), meniscal injury, torn meniscus
  patellofemoral pain syndrome: PFPS, patellofemoral (pain|syndrome), runner knee
  patellar tendinopathy: patellar (tendinitis|tendonitis), jumper knee
  iliotibial band syndrome: ITBS, IT band syndrome
  Baker's cyst: popliteal cyst
  medial tibial stress syndrome: shin splints, MTSS
  Achilles tendinopathy: Achilles (tendinitis|tendonitis)
  Achilles tendon rupture: Achilles (rupture|tear|tendon tear), ruptured Achilles tendon
  ankle sprain: sprained ankle, lateral ankle (|ligament )sprain
  plantar fasciitis: plantar fasciopathy
skin and allergy:
  atopic dermatitis: (|atopic )eczema
  seborrhoeic dermatitis: seborrheic dermatitis, (seborrhoeic|seborrheic) eczema
  seborrhoeic keratosis: seborrheic keratosis
  actinic keratosis: solar keratosis
  psoriasis: (|chronic )plaque psoriasis, psoriasis vulgaris
  acne: acne vulgaris
  rosacea: acne rosacea
  urticaria: hives
  tinea corporis: ringworm
  tinea pedis: athlete foot
  pityriasis versicolor: tinea versicolor
  onychomycosis: fungal nail infection, tinea unguium
  hidradenitis suppurativa: acne inversa
  epidermoid cyst: (sebaceous|epidermal|epidermal inclusion) cyst
  dysplastic naevus: (dysplastic|atypical) nevus, atypical (naevus|mole)
  keloid: keloid scar
  androgenetic alopecia: androgenic alopecia, (|male |female )pattern (baldness|hair loss)
  pressure ulcer: pressure (sore|injury), decubitus ulcer, bedsore
  Stevens-Johnson syndrome: SJS
  drug eruption: drug rash, cutaneous drug reaction
  adverse drug reaction: ADR, (medication|drug) (side|adverse) effect, adverse drug (effect|event)
  anaphylaxis: anaphylactic (reaction|shock)
  allergic rhinitis: hay fever, hayfever, seasonal (allergic rhinitis|allergy)
  hereditary angioedema: HAE, C1 (|esterase )inhibitor deficiency
  common variable immunodeficiency: CVID, common variable immune deficiency
eyes:
  acute angle-closure glaucoma: (angle closure|closed angle|narrow angle) glaucoma
  open-angle glaucoma: POAG, (primary|chronic) open angle glaucoma
  age-related macular degeneration: AMD, ARMD, macular degeneration
  retinal detachment: detached retina, rhegmatogenous retinal detachment
  central retinal artery occlusion: CRAO
  central retinal vein occlusion: CRVO
  conjunctivitis: pink eye, pinkeye
  anterior uveitis: iritis, iridocyclitis
  dry eye: dry eye (disease|syndrome), keratoconjunctivitis sicca
  stye: hordeolum, sty
ear, nose, throat and mouth:
  otitis media: AOM, middle ear infection
  otitis media with effusion: glue ear, serous otitis media, OME
  otitis externa: swimmer ear, external otitis
  benign paroxysmal positional vertigo: BPPV, benign positional vertigo
  Ménière's disease: Meniere(| syndrome)
  vestibular neuritis: vestibular neuronitis
  vestibular schwannoma: acoustic neuroma
  sudden sensorineural hearing loss: SSNHL, idiopathic sudden sensorineural hearing loss
  presbycusis: age related hearing loss
  earwax impaction: cerumen impaction, impacted (cerumen|earwax)
  sinusitis: rhinosinusitis, sinus infection
  chronic sinusitis: chronic rhinosinusitis
  streptococcal pharyngitis: strep (throat|pharyngitis), group A (strep|streptococcal) pharyngitis
  viral pharyngitis: viral sore throat
  peritonsillar abscess: quinsy
  epistaxis: nosebleed, nose bleed
  laryngopharyngeal reflux: LPR, silent reflux
  temporomandibular disorder: TMD, (TMJ|temporomandibular joint) (disorder|dysfunction|syndrome)
  dental abscess: (tooth|periapical|apical) abscess
  dental caries: caries, tooth decay, dental cavity
  salivary stones: sialolithiasis, salivary (gland|duct) stone
  oral candidiasis: oral thrush
  aphthous ulcer: aphthous stomatitis, canker sore
children and genetics:
  croup: laryngotracheobronchitis, viral croup
  bronchiolitis: (viral|RSV) bronchiolitis
  pyloric stenosis: (|infantile )hypertrophic pyloric stenosis
  febrile seizure: febrile convulsion
  Kawasaki disease: Kawasaki syndrome
  hand, foot and mouth disease: HFMD, hand foot mouth disease
  erythema infectiosum: fifth disease, slapped cheek (disease|syndrome)
  Down syndrome: trisomy 21, Downs syndrome
  Marfan syndrome: Marfan(| disease)
  Ehlers-Danlos syndrome: Ehlers Danlos
  neurofibromatosis type 1: NF1, von Recklinghausen disease
  Lynch syndrome: HNPCC, hereditary non(| )polyposis colorectal cancer
poisoning and anaesthesia:
  paracetamol overdose: (paracetamol|acetaminophen) (overdose|poisoning|toxicity)
  opioid overdose: (opioid|opiate) (overdose|poisoning|toxicity|intoxication)
  salicylate poisoning: (salicylate|aspirin) (overdose|poisoning|toxicity)
  carbon monoxide poisoning: CO poisoning, carbon monoxide (toxicity|intoxication)
  lead poisoning: lead (toxicity|intoxication), plumbism
  organophosphate poisoning: organophosphate toxicity
  serotonin syndrome: serotonin toxicity
  neuroleptic malignant syndrome: NMS
  malignant hyperthermia: malignant hyperpyrexia
  post-dural puncture headache: PDPH, (spinal|postdural puncture|post lumbar puncture) headache
  heat stroke: heatstroke
  rhabdomyolysis: rhabdo
