# Drug names for the fact check. Model-written. A generic name that has one of the endings or
# beginnings below need not be listed.
generics:
  acarbose acetazolamide acetylcysteine aciclovir acyclovir adenosine allopurinol alteplase amikacin
  amiloride amiodarone amphetamine amphotericin anastrozole aripiprazole atropine azathioprine
  baclofen benzodiazepine benzodiazepines bisacodyl budesonide bumetanide buprenorphine bupropion
  buspirone calcipotriol cannabis carbamazepine carbidopa carbimazole carvedilol cefalexin
  cephalexin cetirizine chloroquine chlorpromazine chlorthalidone ciclosporin cimetidine citalopram
  clomiphene clonidine clopidogrel clozapine cocaine codeine colchicine cortisone cyclobenzaprine
  cyclophosphamide cyclosporine dabigatran dapsone desmopressin dextromethorphan diclofenac digoxin
  diltiazem diphenhydramine disulfiram dobutamine docusate domperidone donepezil dopamine efavirenz
  eplerenone escitalopram estradiol estrogen ethambutol ethosuximide ezetimibe famotidine febuxostat
  fentanyl fexofenadine finasteride flecainide fludrocortisone fluorouracil fluphenazine fluticasone
  fluvoxamine furosemide gabapentin gemfibrozil gentamicin glibenclamide gliclazide glimepiride
  glipizide glucagon glyburide guaifenesin haloperidol hctz heparin heroin hydralazine hydrocodone
  hydrocortisone hydromorphone hydroxychloroquine hydroxyurea hydroxyzine ibuprofen icatibant
  indapamide indomethacin insulin ipratropium isoniazid isosorbide isotretinoin ivermectin ketamine
  ketorolac labetalol lactulose lamotrigine laxative laxatives leflunomide letrozole levodopa
  levonorgestrel levothyroxine linezolid loperamide loratadine mannitol marijuana meclizine
  medroxyprogesterone melatonin meloxicam memantine meperidine mesalamine mesalazine metformin
  methadone methamphetamine methimazole methotrexate methyldopa methylphenidate methylprednisolone
  metoclopramide mirtazapine misoprostol modafinil morphine multivitamin mycophenolate naloxone
  naltrexone naproxen niacin nicotine nitrofurantoin noradrenaline norepinephrine nsaid nsaids
  nystatin octreotide oestrogen olanzapine opiate opiates opioid opioids oxcarbazepine oxybutynin
  oxycodone oxytocin penicillin pethidine phenelzine phenylephrine phenytoin pramipexole prasugrel
  prednisolone prednisone pregabalin primaquine probenecid prochlorperazine progesterone
  promethazine propofol propylthiouracil pseudoephedrine pyrazinamide quetiapine quinine ranitidine
  rifampicin rifampin risperidone ropinirole selegiline senna sertraline sotalol spironolactone ssri
  ssris statin statins sulfamethoxazole sulfasalazine tamoxifen terbinafine testosterone
  theophylline thiamine ticagrelor tiotropium tizanidine topiramate torsemide tramadol trazodone
  tretinoin triamcinolone trimethoprim varenicline vasopressin venlafaxine verapamil vincristine
  vitamin warfarin zidovudine zinc ziprasidone zolpidem zopiclone

brands:
  abilify accutane adderall advair advil aldactone aleve allegra ambien aricept ativan augmentin
  bactrim benadryl brilinta calpol cardizem celebrex celexa cialis cipro claritin coreg coumadin
  cozaar crestor cymbalta dayquil decadron depakote diflucan dilantin dilaudid diovan effexor
  eliquis enbrel entresto epipen excedrin farxiga flagyl flexeril flomax flonase flovent fosamax
  gaviscon glucophage haldol herceptin humalog humira imitrex imodium januvia jardiance keflex
  keppra keytruda klonopin lamictal lantus lasix levaquin levemir lexapro lipitor lopressor lovenox
  lyrica macrobid medrol miralax motrin mounjaro mucinex narcan neurontin nexium norco norvasc
  novolog nurofen nyquil oxycontin ozempic panadol paxil paxlovid pepcid percocet plaquenil plavix
  pradaxa prilosec proair protonix prozac remicade risperdal ritalin robitussin seroquel sinemet
  singulair spiriva suboxone sudafed symbicort synthroid tamiflu tegretol topamax toprol trulicity
  tums tylenol ultram valium valtrex ventolin viagra vicodin victoza voltaren vyvanse wegovy
  wellbutrin xanax xarelto zantac zestril zetia zithromax zocor zofran zoloft zyprexa zyrtec

endings:
  afil avir azepam azolam barbital bendazole caine cillin conazole coxib curonium cycline dipine
  dronate evir fibrate floxacin fungin gliflozin gliptin glitazone glutide imab ipramine amivir losin
  lukast metasone methasone micin mycin nidazole olol oprost ovir oxetine parib parin penem peridone
  platin prazole pril profen racetam rolimus rubicin sartan setron stigmine tabine taxel terol
  thiazide tidine tinib triptan triptyline umab uvir vastatin vudine xaban zosin

beginnings: cef

# Other words that begin or end as drugs do.
lookalikes:
  africaine americaine américaine cefalea cefaleas cefaleia cefaleias cefálica cefálico cholesterol
  cholestérol colesterol ergosterol intervir marocaine mexicaine prescrevir reservoir
