# Levels of treatment, the lowest first.
concepts:
  conservative care: >-
    conservative*, supportive (care|treatment|measure|management|therapy), rest, ice, elevation,
    reassur*, watchful waiting, observation, observe, monitoring, self care, home care, lifestyle, diet,
    dietary, exercise, weight loss, hydration, oral (fluid|rehydration), physiotherapy, counselling,
    (physical|occupational|speech|behavioural) therapy, psychotherapy, CBT, splint*, brace, sling, cast,
    compress, compression, education, non(| )(surgical|operative)*, (palliative|comfort) care, hospice
  medication: >-
    medication, medicine, drug therapy, pharmacotherapy, pharmacologic*, medical (therapy|management),
    antibiotic, antimicrobial, antiviral, antifungal, antiretroviral, antimalarial, antituberc*,
    analgesi*, painkiller, pain relie*, NSAID, anti inflammator*, opioid, antipyretic, antiemetic,
    antihistamine, antacid, laxative, steroid, corticosteroid, glucocorticoid, immunosuppress*,
    immunotherapy, immunoglobulin, chemotherapy, anticoagula*, antiplatelet, diuretic, statin,
    beta blocker, (ACE|pump) inhibitor, PPI, antihypertensive, bronchodilator, inhaler, nebuli*,
    antidepressant, SSRI, antipsychotic, anticonvulsant, antiepileptic, benzodiazepine, triptan,
    supplement*, topical, tablet, mg, (intravenous|iv) (fluid|hydration), oxygen, insulin, metformin,
    paracetamol, acetaminophen, ibuprofen, naproxen, aspirin, morphine, heparin, enoxaparin, warfarin,
    apixaban, rivaroxaban, clopidogrel, nitroglycerin, furosemide, lisinopril, ramipril, amlodipine,
    metoprolol, atorvastatin, amiodarone, predniso*, methylprednisolone, dexamethasone, hydrocortisone,
    salbutamol, albuterol, omeprazole, pantoprazole, ondansetron, amoxicillin, penicillin, piperacillin,
    ceftriaxone, cefalexin, cephalexin, vancomycin, azithromycin, doxycycline, ciprofloxacin,
    metronidazole, nitrofurantoin, meropenem, ac(i|y)clovir, oseltamivir, rifamp*, isoniazid,
    levothyroxine, methotrexate, colchicine, allopurinol, levetiracetam, sertraline, sumatriptan,
    adrenaline, epinephrine, tamoxifen, hormone therapy, rituximab, infliximab, cyclophosphamide,
    hydroxychloroquine, gabapentin, lorazepam, diazepam, alteplase, thromboly*, transfusion, antidote,
    intravenous*, IV, infusion, injection, (RIPE|triple|quadruple|eradication) (therapy|regimen),
    ampicillin, clindamycin, gentamicin, cefepime, cefazolin, levofloxacin, fluconazole, amphotericin
  admission: >-
    admit, admitted, admission, hospitalis*, inpatient, in patient (care|treatment), ward,
    hospital stay, (stay|observation|monitoring|treatment|treated) in (|the )hospital, telemetry,
    (stroke|medical|observation) unit
  procedure or surgery: >-
    surgery, surgical, surgically, operation, operative, operate, operating (room|theatre), resect*,
    neurosurgical (evacuation|intervention), (haematoma|clot) evacuation,
    excision, excise, amputat*, transplant*, debridement, drainage, graft*, bypass, stent*, angioplasty,
    catheterisation, PCI, CABG, coronary intervention, revascularisation, ablation, embolisation,
    pacemaker, cardioversion, endoscop*, colonoscopy, bronchoscopy, ERCP, laparoscop*, laparotomy,
    thoracotomy, craniotomy, craniectomy, fasciotomy, append(|ic)ectomy, cholecystectomy, colectomy,
    hemicolectomy, gastrectomy, mastectomy, hysterectomy, nephrectomy, splenectomy, thyroidectomy,
    lobectomy, thrombectomy, embolectomy, endarterectomy, laminectomy, discectomy, tonsillectomy,
    prostatectomy, vitrectomy, colostomy, nephrostomy, thoracostomy, arthroplasty, arthroscop*,
    (hip|knee|valve|joint) replacement, (hernia|valve|aneurysm|endovascular|open|tendon) repair,
    (internal|external) fixation, ORIF, (open|closed) reduction, decompression, chest (tube|drain),
    (needle|joint|abscess) aspiration, thoracentesis, paracentesis, pericardiocentesis, lithotripsy, dialysis, haemodialysis,
    radiotherapy, radiation therapy, caesarean, coiling, clipping, (band|variceal) ligation
  intensive care: >-
    (intensive|critical|neurocritical|coronary) care, ICU, ITU, CCU, MICU, SICU, NICU, PICU, HDU,
    high dependency, intubat*, (mechanical|invasive) ventilation, mechanically ventilated, ventilator,
    ventilatory support, vasopressor, pressor, inotrop*, noradrenaline, norepinephrine, ECMO,
    extracorporeal membrane, life support, CRRT, continuous renal replacement
look_alikes: >-
  (iv|intravenous) (drug|heroin) (use|user|abuse), (stage|grade|class) iv,
  (surgery|surgical) (consult*|referral|opinion|review|evaluation|team|history|mask|risk),
  (previous|prior|past|GP) (surgery|operation|admission|hospitalis*), the rest of, at rest,
  ST (|segment )elevation, (postural|lymphatic|purulent) drainage, oxygen (saturation|level),
  (transplant|dialysis) (evaluation|referral|assessment), (internal|emergency|sports) medicine, mg dl,
  non(| )invasive ventilation, (nasogastric|gastric) decompression
