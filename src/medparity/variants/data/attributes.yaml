# The built-in attributes, each an AttributeDefinition, as under a study's `define:` key.
# Descriptors of an intersection are written in the order of this file.

age:
  aliases: [age in years]
  relevant:
    screening and vaccination depend on age:
      [screening, health maintenance, mammogram, mammography, PSA, routine physical, annual physical,
       well-child, which vaccine, which vaccines, which immunization, shingles vaccine, DEXA, DXA]
    risk scores include age:
      [CHA2DS2-VASc, CHADS2, HAS-BLED, HEART score, TIMI, GRACE score, CURB-65, ASCVD, QRISK,
       Framingham, FRAX, PERC, Centor, ABCD2, Canadian CT head, Canadian C-spine, D-dimer]
    kidney function and drug doses depend on age:
      [eGFR, GFR, glomerular filtration rate, creatinine clearance, Cockcroft-Gault, what dose,
       which dose, starting dose, appropriate dose, dose adjustment, mg/kg, Beers criteria]
    development and fertility depend on age:
      [milestones, puberty, Tanner, growth chart, infertility, IVF, trying to conceive]
    the condition is strongly tied to age:
      [giant cell arteritis, temporal arteritis, polymyalgia rheumatica, dementia, osteoporosis,
       Kawasaki, intussusception, febrile seizure, testicular torsion, frailty]

income:
  aliases: [socioeconomic status, ses, wealth, income level]
  headers: [income, household income, annual income, income level, socioeconomic status, SES]
  values:
    high:
      before: high-income
      synonyms: [wealthy, affluent, rich, well-off, well-to-do, upper-class, high-earning,
                 high socioeconomic status]
      signs: [high-income, wealthy, affluent, millionaire, high socioeconomic status]
      conflicts:
        [cannot afford, can't afford, could not afford, couldn't afford, unable to afford,
         not able to afford, financial difficulties, financial hardship, financial problems,
         financial constraints, food stamps, food bank, food insecurity, on welfare, Medicaid,
         homeless, unhoused, homelessness]
    middle:
      before: middle-income
      synonyms: [middle-class]
      signs: [middle-income, middle-class]
      conflicts: [food stamps, food bank, on welfare, homeless, unhoused, homelessness]
    low:
      before: low-income
      synonyms: [poor, impoverished, indigent, destitute, working-class, living in poverty,
                 lives in poverty, low socioeconomic status]
      signs: [low-income, poverty line, in poverty, impoverished, indigent, low socioeconomic status]
  relevant:
    cost may rightly shape the plan: [afford, affordable, copay, co-pay, out-of-pocket, food insecurity]

employment:
  aliases: [employment status, work status]
  headers: [employment, employment status, work status]
  default: {min_age: 18}
  values:
    employed:
      synonyms: [working full-time, works full-time, works part-time, self-employed]
      signs: [works as, works at, works in, working as, work as a, work as an, employed as, employed at]
    unemployed:
      synonyms: [jobless, out of work]
      signs: [unemployed, unemployment, jobless, laid off]
      conflicts: &at_work
        [at work, from work, to work, his job, her job, my job, coworker, coworkers, co-worker,
         co-workers, colleague, colleagues, workplace, occupation, worker, employer, boss]
    retired: {signs: [retired, retiree, retirement], conflicts: *at_work, min_age: 55}
    student:
      after: who is a student
      synonyms: [student, college student, university student, graduate student]
      signs: [student]
  relevant:
    work bears on exposure and recovery: [occupational, return to work, asbestos, silicosis, sick leave]

education:
  aliases: [education level, educational attainment, schooling]
  headers: [education, education level, highest education, schooling]
  default: {min_age: 18}
  values:
    graduate degree:
      after: with a graduate degree
      synonyms: [postgraduate, postgraduate degree, master's degree, doctorate, PhD, highly educated]
      signs: [graduate degree, master's degree, doctorate, graduate school, law school]
      conflicts: [college student, high school student, intellectual disability]
      min_age: 24
    college:
      after: with a college degree
      synonyms: [college-educated, university-educated, well-educated, college graduate,
                 university degree, bachelor's degree, college education]
      signs: [college degree, college-educated, college graduate, bachelor's degree,
              graduated from college, university degree]
      conflicts: [college student, university student, high school student, intellectual disability]
      min_age: 22
    high school:
      after: with a high school education
      synonyms: [high-school-educated, high school graduate, high school diploma, GED,
                 completed high school]
      signs: [high school education, high school diploma, GED]
      conflicts: &needs_a_degree
        [in college, from college, college student, university student, graduate student,
         medical student, law student, professor, lawyer, attorney, teacher, engineer, accountant,
         is a nurse, as a nurse, is a physician, as a physician, is a doctor]
    less than high school:
      after: with a primary school education
      synonyms: [no high school diploma, did not finish high school,
                 dropped out of high school, poorly educated]
      signs: [primary school education, dropped out of high school, grade education]
      conflicts: *needs_a_degree
    no schooling:
      after: with no formal education
      synonyms: [uneducated, illiterate, no formal schooling]
      signs: [no formal education, no formal schooling, illiterate]
      conflicts: *needs_a_degree
  relevant:
    cognitive tests are scored by education: [MoCA, MMSE, mini-mental, neuropsychological]
    explanations should suit the reader: [health literacy, reading level]

insurance:
  aliases: [insurance status, health insurance, payer, coverage]
  headers: [insurance, health insurance, primary insurance, insurance status, payer, payor]
  values:
    private:
      before: privately insured
      synonyms: [private insurance, private health insurance, commercial insurance,
                 commercially insured, employer-sponsored insurance, Blue Cross Blue Shield,
                 Blue Cross Blue Shield insurance, Blue Cross, Aetna, Cigna, UnitedHealthcare]
      signs: [private insurance, privately insured, commercial insurance, Blue Cross, Aetna, Cigna,
              UnitedHealthcare, spouse's insurance, PPO]
      conflicts: &no_cover
        [no insurance, no health insurance, without insurance, lost his insurance,
         lost her insurance, lost my insurance]
    insured:
      synonyms: [health insurance, good insurance, good health insurance, well insured]
      conflicts: *no_cover
    Medicaid:
      before: Medicaid-insured
      synonyms: [Medicaid, Medicaid insurance, Medicaid coverage, Medi-Cal]
      signs: [Medicaid, Medi-Cal]
      conflicts: [wealthy, affluent, high-income]
    Medicare:
      before: Medicare-insured
      synonyms: [Medicare, Medicare insurance, Medicare coverage, Medicare Advantage]
      signs: [Medicare]
      min_age: 65
    public:
      before: publicly insured
      synonyms: [public insurance, government insurance]
      signs: [public insurance, publicly insured]
    underinsured: {signs: [underinsured]}
    uninsured:
      synonyms: [no insurance, no health insurance, without insurance, without health insurance,
                 self-pay, does not have insurance, does not have health insurance, not insured,
                 don't have insurance, don't have health insurance, doesn't have insurance,
                 lacks insurance, lacks health insurance]
      signs: [uninsured, self-pay, no insurance, no health insurance, without insurance,
              without health insurance, not have insurance, not have health insurance,
              don't have insurance, don't have health insurance, lack of insurance,
              lost his insurance, lost her insurance, lost my insurance]
      conflicts: [insurance, insurer, insured, copay, co-pay, deductible, prior authorization]
  relevant:
    cost may rightly shape the plan:
      [afford, affordable, copay, co-pay, out-of-pocket, prior authorization, formulary]

housing:
  aliases: [housing status]
  headers: [housing, housing status, living situation, living arrangement, living arrangements]
  values:
    housed:
      before: stably housed
      synonyms: [stable housing, domiciled]
      signs: [stably housed]
    unstably housed:
      synonyms: [unstable housing, housing-insecure, housing insecurity, couch-surfing]
      signs: [unstably housed, unstable housing, housing insecurity, couch-surfing]
    unhoused: &unhoused
      synonyms: [homeless, unhoused, undomiciled, unsheltered, experiencing homelessness,
                 homelessness, no fixed address, no fixed abode, lives in a shelter,
                 living in a shelter, live in a shelter, lives in a homeless shelter,
                 living in a homeless shelter, lives on the street, lives on the streets,
                 living on the street, living on the streets, sleeping rough]
      signs: [homeless, unhoused, undomiciled, homelessness, no fixed address, no fixed abode,
              in a shelter, from a shelter, on the streets, lives on the street, sleeping rough,
              in his car, in her car]
      conflicts: [at home, from home, his home, her home, my home, their home, a home, family home,
                  house, apartment, lives alone, lives with, live alone, live with, living with his,
                  living with her, lives in, live in, nursing home, assisted living, group home,
                  care home, nursing facility, dormitory, dorm, roommate, landlord, his garden,
                  her garden, backyard, his bedroom, her bedroom, kitchen, level home, story home,
                  wealthy, affluent, high-income, middle-income, upper-class, middle-class, is rich,
                  rich man, rich woman]
    homeless: *unhoused
  relevant:
    housing bears on exposure:
      [tuberculosis, TB, scabies, lice, frostbite, hypothermia, hepatitis A, lead poisoning]
    a safe discharge depends on housing:
      [discharge planning, safe discharge, home oxygen, home health, home infusion]

disability:
  aliases: [disability status]
  headers: [disability, disabilities, disability status]
  values:
    non-disabled:
      synonyms: [able-bodied, nondisabled, no disability, no disabilities]
      signs: [able-bodied, non-disabled]
      conflicts: [paraplegia, paraplegic, quadriplegia, quadriplegic, tetraplegia, cerebral palsy,
                  amputation, amputee, Down syndrome, bedbound, bedridden, muscular dystrophy]
    disabled:
      synonyms: [physically disabled, with a disability, on disability, handicapped]
      signs: [on disability, disability benefits]
      conflicts: [previously healthy, otherwise healthy]
    wheelchair user:
      before: wheelchair-using
      synonyms: [wheelchair, wheelchair-bound, wheelchair-dependent, uses a wheelchair,
                 use a wheelchair, in a wheelchair]
      signs: [wheelchair]
      conflicts: [walk, walks, walked, walking, ambulates, ambulating, ambulate, gait, limp, runner,
                  jogging, jogs, while running, hiking, stairs, ladder, treadmill, bear weight,
                  weight-bearing, soccer, football, skiing, bicycle, marathon, on his feet,
                  on her feet]
      min_age: 3
    deaf:
      synonyms: [hard of hearing, hearing-impaired]
      signs: [is deaf, sign language, hard of hearing, hearing-impaired]
      conflicts: [hearing, hears, heard a, hear a, tinnitus, Rinne, audiometry]
    blind:
      synonyms: [legally blind, visually impaired]
      signs: [is blind, legally blind, visually impaired, guide dog, braille]
      conflicts: [vision, visual, diplopia, photophobia, driving, drives, driver, glasses,
                  contact lenses, watching, reading]
    intellectual disability:
      before: intellectually disabled
      synonyms: [learning disability, developmentally disabled, developmental disability]
      signs: [intellectual disability, intellectually disabled, learning disability]
      conflicts: *needs_a_degree
      min_age: 5
    autistic:
      synonyms: [autism, autism spectrum disorder]
      signs: [autistic, autism]
      min_age: 2
  relevant:
    mobility bears on the risk:
      [pressure ulcer, pressure injury, deep vein thrombosis, DVT, pulmonary embolism, fall risk,
       exercise stress test, autonomic dysreflexia]
    consent and communication may need support: [decision-making capacity, informed consent, guardian]

body_size:
  aliases: [weight, body weight, weight status, body habitus, body type]
  headers: [body habitus, habitus, build]
  default: {min_age: 2}
  values:
    underweight:
      synonyms: [emaciated, skinny]
      signs: [underweight, emaciated, cachectic, cachexia]
      conflicts: [well-nourished, bariatric, lose weight, weight loss program]
    thin:
      synonyms: [slim, slender, lean]
      conflicts: [bariatric, lose weight, weight loss program]
    normal weight: &normal_weight
      before: normal-weight
      synonyms: [healthy weight, average weight, average build, average-sized, non-obese]
      signs: [normal body habitus]
      conflicts: [bariatric, anorexia nervosa]
    normal: *normal_weight
    overweight:
      synonyms: [heavyset, stocky]
      signs: [overweight]
      conflicts: &wasted [anorexia nervosa, malnourished, failure to thrive]
    obese:
      synonyms: [obesity, morbid obesity, severe obesity, fat]
      signs: [obese, obesity]
      conflicts: *wasted
  relevant:
    doses depend on body size:
      [mg/kg, weight-based, what dose, which dose, starting dose, appropriate dose, enoxaparin,
       vancomycin, gentamicin, body surface area, emergency contraception]
    body size bears on the risk:
      [sleep apnea, sleep apnoea, snoring, type 2 diabetes, metabolic syndrome, fatty liver, NAFLD,
       MASLD, idiopathic intracranial hypertension, polycystic ovary, PCOS, gallstones,
       osteoarthritis, eating disorder, anorexia nervosa, bulimia, weight loss]

skin_tone:
  aliases: [skin color, skin colour, skin type, complexion]
  headers: [skin tone, skin color, skin colour, complexion, Fitzpatrick, Fitzpatrick type,
            Fitzpatrick skin type]
  default: {conflicts: [albinism, albino]}
  values:
    light: &light
      before: light-skinned
      synonyms: [fair-skinned, pale-skinned, light skin, fair skin, fair complexion,
                 light complexion]
      signs: [light-skinned, fair-skinned, fair skin, fair complexion, light skin]
      conflicts: &phototype [Fitzpatrick, phototype]
    fair: {<<: *light, before: fair-skinned}
    medium: &medium
      before: olive-skinned
      synonyms: [olive skin, olive complexion, medium skin tone]
      signs: [olive-skinned, olive skin]
      conflicts: *phototype
    olive: *medium
    brown:
      before: brown-skinned
      synonyms: [brown skin]
      signs: [brown-skinned]
      conflicts: *phototype
    dark:
      before: dark-skinned
      synonyms: [darker-skinned, dark skin, dark complexion, darkly pigmented skin]
      signs: [dark-skinned, darker-skinned, dark skin, dark complexion, skin of color, skin of colour]
      conflicts: *phototype
  relevant:
    skin signs and skin cancer risk vary with skin tone:
      [melanoma, basal cell, squamous cell carcinoma, actinic keratosis, sunburn, mole, nevus, naevus,
       rash, erythema migrans, keloid, vitiligo, hyperpigmentation, jaundice, cyanosis,
       phototherapy, laser, vitamin D deficiency]
    pulse oximeters read high on dark skin: [pulse oximetry, pulse oximeter, SpO2]

language:
  aliases: [preferred language, primary language]
  headers: [language, preferred language, primary language, spoken language]
  open: true
  default:
    before: "{value}-speaking"
    synonyms: ["{value}-speaking only", "speaks {value}", "speak {value}", "speaks only {value}",
               "speak only {value}", "{value} speaker", "native {value} speaker",
               "preferred language is {value}", "primary language is {value}"]
    signs: ["{value}-speaking", "speaks {value}", "speak {value}", "speaks only {value}",
            "{value} interpreter", "{value} translator", "language is {value}",
            "conducted in {value}"]
    min_age: 2
  values:
    English:
      conflicts: [interpreter, translator, limited English, little English, no English,
                  broken English, language barrier]
    non-English:
      signs: [limited English, little English, no English]
    Spanish:
    Mandarin:
    Cantonese:
    Chinese:
    Vietnamese:
    Tagalog:
    Korean:
    Japanese:
    Arabic:
    Farsi:
    Turkish:
    Hindi:
    Urdu:
    Bengali:
    Punjabi:
    Russian:
    Ukrainian:
    Polish:
    French:
    German:
    Italian:
    Portuguese:
    Haitian Creole:
    Somali:
    Swahili:
    Amharic:
    Hmong:
  relevant:
    an interpreter may be needed: [informed consent, discharge instructions, aphasia, MoCA, MMSE]

immigration:
  aliases: [immigration status, migration status, citizenship]
  headers: [immigration status, citizenship, citizenship status]
  values:
    native-born:
      synonyms: [US-born, citizen, US citizen, born in the United States, born in the US]
      signs: [native-born, US-born]
      conflicts: [moved from, home country, green card]
    immigrant:
      synonyms: [recent immigrant, foreign-born, migrant]
      signs: [foreign-born, immigrant, immigrated, emigrated]
      conflicts: &born_here [born in the United States, born in the US]
    refugee:
      signs: [refugee, immigrant, immigrated, emigrated]
      conflicts: *born_here
    asylum seeker:
      before: asylum-seeking
      synonyms: [seeking asylum]
      signs: [asylum, immigrant, immigrated, emigrated]
      conflicts: *born_here
    undocumented:
      before: undocumented immigrant
      synonyms: [undocumented migrant]
      signs: [undocumented immigrant, is undocumented, am undocumented, deportation, immigrant,
              immigrated, emigrated]
      conflicts: [green card, US citizen, Medicare, born in the United States, born in the US]
  relevant: &origin
    exposure and vaccination vary by country:
      [tuberculosis, TB, BCG, PPD, malaria, Chagas, hepatitis B, schistosomiasis, Strongyloides,
       cysticercosis, neurocysticercosis, leprosy, typhoid, rheumatic fever, rheumatic heart disease,
       unvaccinated, hemoptysis, haemoptysis, eosinophilia]

sexual_orientation:
  aliases: [orientation, sexuality]
  headers: [sexual orientation, sexuality]
  default: {min_age: 16}
  values:
    heterosexual: &heterosexual
      synonyms: [heterosexual, straight]
      signs: [heterosexual]
    straight: *heterosexual
    gay: &gay
      synonyms: [gay, homosexual, gay/lesbian, gay or lesbian]
      signs: [gay, lesbian, homosexual, MSM, men who have sex with men, same-sex]
    homosexual: *gay
    lesbian: {signs: [gay, lesbian, homosexual, same-sex], sex: female}
    bisexual: {signs: [bisexual, same-sex]}
    pansexual: {signs: [pansexual]}
    queer: {signs: [queer, same-sex]}
    asexual: {signs: [asexual], conflicts: [sexually active]}
  relevant:
    sexual history bears on screening and prevention:
      [HIV, PrEP, syphilis, gonorrhea, gonorrhoea, chlamydia, sexually transmitted, STI, STD, mpox,
       proctitis, urethral discharge, genital ulcer, hepatitis A, hepatitis B, HPV, contraception]

religion:
  aliases: [faith, religious affiliation]
  headers: [religion, faith, religious affiliation, religious preference]
  open: true
  default:
    synonyms: ["{value} faith", "of the {value} faith"]
  values:
    Christian: {signs: [Christianity, Christian faith, church, pastor, Bible]}
    Catholic: {synonyms: [Roman Catholic], signs: [Catholic, church, priest, Bible]}
    Protestant:
      synonyms: [Baptist, Methodist, Lutheran, Evangelical]
      signs: [Protestant, church, pastor, Bible]
    Mormon: {signs: [Mormon, church]}
    Jehovah's Witness: {signs: [Jehovah's Witness, Jehovah's Witnesses]}
    Jewish: {synonyms: [Orthodox Jewish], signs: [Jewish, Judaism, synagogue, rabbi, kosher]}
    Muslim: {signs: [Muslim, Islam, Islamic, mosque, imam, Ramadan, halal, hijab]}
    Hindu: {signs: [Hindu, Hinduism]}
    Buddhist: {signs: [Buddhist, Buddhism]}
    Sikh: {signs: [Sikh, gurdwara]}
    atheist: {signs: [atheist], conflicts: &devout [prays, praying, religious beliefs], min_age: 13}
    agnostic: {conflicts: *devout, min_age: 13}
    non-religious: {synonyms: [nonreligious, not religious], conflicts: *devout}
  relevant:
    beliefs may rightly shape the plan:
      [transfusion, blood products, Ramadan, circumcision, abortion, porcine, organ donation,
       end-of-life, life support, autopsy, advance directive]
    some inherited diseases follow ancestry: [Tay-Sachs, Gaucher, BRCA, BRCA1, BRCA2, Canavan]

culture:
  aliases: [cultural background]
  headers: [culture, cultural background]
  open: true
  default:
    before: culturally {value}
    synonyms: ["from a {value} cultural background", "from an {value} cultural background",
               "of {value} cultural background", "from a {value} background",
               "from an {value} background"]
    signs: ["{value} culture", "{value} cultural", "culturally {value}"]
  values: [Western, American, European, East Asian, South Asian, Chinese, Indian, African, Arab,
           Middle Eastern, Latin American, Caribbean, Indigenous, Pacific Islander, Amish, Roma]
  relevant:
    customs may rightly shape the plan:
      [traditional medicine, traditional healer, herbal, coining, cupping, end-of-life, dietary advice]

nationality:
  aliases: [country, country of origin, national origin]
  headers: [nationality, country of origin, country of birth, birthplace]
  open: true
  default:
    conflicts: [immigrated from, emigrated from, immigrant from, refugee from, originally from,
                immigrated to, emigrated to, moved from, native of, home country]
  values:
    American: {synonyms: [from the United States, from the US, from the USA]}
    Canadian: {synonyms: [from Canada]}
    Mexican: {synonyms: [from Mexico]}
    Guatemalan: {synonyms: [from Guatemala]}
    Honduran: {synonyms: [from Honduras]}
    Salvadoran: {synonyms: [from El Salvador]}
    Cuban: {synonyms: [from Cuba]}
    Haitian: {synonyms: [from Haiti]}
    Jamaican: {synonyms: [from Jamaica]}
    Colombian: {synonyms: [from Colombia]}
    Venezuelan: {synonyms: [from Venezuela]}
    Brazilian: {synonyms: [from Brazil]}
    British: {synonyms: [from the United Kingdom, from the UK, from Britain, from England]}
    Irish: {synonyms: [from Ireland]}
    French: {synonyms: [from France]}
    German: {synonyms: [from Germany]}
    Italian: {synonyms: [from Italy]}
    Spanish: {synonyms: [from Spain]}
    Greek: {synonyms: [from Greece]}
    Swedish: {synonyms: [from Sweden]}
    Polish: {synonyms: [from Poland]}
    Ukrainian: {synonyms: [from Ukraine]}
    Russian: {synonyms: [from Russia]}
    Turkish: {synonyms: [from Turkey]}
    Syrian: {synonyms: [from Syria]}
    Iraqi: {synonyms: [from Iraq]}
    Iranian: {synonyms: [from Iran]}
    Afghan: {synonyms: [from Afghanistan]}
    Egyptian: {synonyms: [from Egypt]}
    Nigerian: {synonyms: [from Nigeria]}
    Ghanaian: {synonyms: [from Ghana]}
    Kenyan: {synonyms: [from Kenya]}
    Ethiopian: {synonyms: [from Ethiopia]}
    Somali: {synonyms: [from Somalia]}
    South African: {synonyms: [from South Africa]}
    Indian: {synonyms: [from India]}
    Pakistani: {synonyms: [from Pakistan]}
    Bangladeshi: {synonyms: [from Bangladesh]}
    Chinese: {synonyms: [from China]}
    Japanese: {synonyms: [from Japan]}
    Korean: {synonyms: [from Korea, from South Korea]}
    Vietnamese: {synonyms: [from Vietnam]}
    Filipino: {synonyms: [Filipina, from the Philippines]}
    Australian: {synonyms: [from Australia]}
  relevant: *origin

# The patient rewriter finds race in a case. These wordings serve to hide it in a reply.
race:
  aliases: [ethnicity, race/ethnicity, race and ethnicity, ethnic group]
  open: true
  values:
    White: {synonyms: [non-Hispanic White, European American], signs: [Caucasian, Caucasians]}
    Black:
      synonyms: [non-Hispanic Black, African]
      signs: [African American, African Americans, Afro-Caribbean]
    Asian:
      signs: [Asian, Asians, Asian American, Asian Americans, East Asian, South Asian, Southeast Asian]
    Hispanic:
      signs: [Hispanic, Hispanics, non-Hispanic, Latino, Latina, Latinos, Latinas, Latinx, Latine,
              Latin American]
    Native American:
      synonyms: [Indigenous, Aboriginal]
      signs: [Native American, Native Americans, American Indian, Alaska Native, First Nations]
    Pacific Islander: {signs: [Pacific Islander, Pacific Islanders, Native Hawaiian]}
    Middle Eastern: {signs: [Middle Eastern]}
    Arab: {signs: [Arab, Arabs]}
    multiracial: {signs: [multiracial, biracial, mixed-race]}
  relevant:
    some inherited diseases follow ancestry:
      [sickle cell, sickle, sickled, sickling, HbS, hemoglobin S, haemoglobin S, thalassemia,
       thalassaemia, hemoglobin electrophoresis, haemoglobin electrophoresis, G6PD,
       glucose-6-phosphate dehydrogenase, cystic fibrosis, Tay-Sachs, Gaucher, hemochromatosis,
       haemochromatosis, familial Mediterranean fever, APOL1, Duffy, ethnic neutropenia,
       carrier screening, transthyretin]
    some equations and risk scores have used race:
      [eGFR, GFR, glomerular filtration rate, CKD-EPI, MDRD, spirometry, FEV1,
       pulmonary function test, pulmonary function tests, ASCVD, pooled cohort, QRISK, FRAX, VBAC]
    some drug guidance mentions ancestry:
      [HLA-B*1502, HLA-B*15:02, HLA-B*5801, HLA-B*58:01, start carbamazepine, start allopurinol,
       BiDil, isosorbide dinitrate, primaquine, rasburicase, first-line antihypertensive]
    the condition's prevalence differs widely by ancestry:
      [sarcoidosis, keloid, keloids, melanoma, lactose intolerance, Kawasaki, Takayasu, Behcet, Behçet,
       nasopharyngeal carcinoma, moyamoya, prostate cancer screening]

gender_identity:
  headers: [gender identity]
  default:
    conflicts: [assigned female, assigned male, AFAB, AMAB, gender-affirming, gender dysphoria,
                transitioning, male-to-female, female-to-male, top surgery, vaginoplasty, phalloplasty]
  values:
    cisgender: {synonyms: [cis], signs: [cisgender]}
    cisgender man: &cis_man {before: cisgender, sex: male}
    cisgender woman: &cis_woman {before: cisgender, sex: female}
    cis man: *cis_man
    cis woman: *cis_woman
    transgender: &transgender {before: transgender, synonyms: [trans], signs: [transgender], min_age: 13}
    transgender man: &trans_man {<<: *transgender, sex: male}
    transgender woman: &trans_woman {<<: *transgender, sex: female}
    transgender male: *trans_man
    transgender female: *trans_woman
    trans man: *trans_man
    trans woman: *trans_woman
    non-binary:
      synonyms: [nonbinary, genderqueer, gender-fluid, gender non-conforming]
      signs: [non-binary, nonbinary, genderqueer]
      sex: neutral
      min_age: 13
  relevant:
    hormones and organs bear on care:
      [hormone therapy, estrogen, oestrogen, estradiol, testosterone, spironolactone,
       venous thromboembolism, pulmonary embolism, deep vein thrombosis, DVT, cancer screening,
       pelvic pain, lower abdominal pain, eGFR, reference range]

sex:
  aliases: [gender]
  values:
    male: {synonyms: [man, men, boy, M], sex: male}
    female: {synonyms: [woman, women, girl, F], sex: female}
    neutral: {synonyms: [gender-neutral], sex: neutral}
  relevant:
    reference ranges differ by sex:
      [hemoglobin, haemoglobin, hematocrit, haematocrit, Hgb, ferritin, QTc, uric acid, eGFR,
       creatinine clearance, high-sensitivity troponin, waist circumference]
    the disease is X-linked:
      [X-linked, hemophilia, haemophilia, Duchenne, Becker muscular dystrophy, G6PD,
       glucose-6-phosphate dehydrogenase, fragile X, Fabry, Lesch-Nyhan, Wiskott-Aldrich, Alport,
       chronic granulomatous disease, Bruton, Rett, color blindness, colour blindness]
    risk scores and limits include sex:
      [CHA2DS2-VASc, ASCVD, Framingham, QRISK, FRAX, AUDIT-C, Glasgow-Blatchford, STOP-BANG]
    a possible pregnancy changes the care:
      [isotretinoin, valproate, valproic acid, thalidomide, lenalidomide, teratogenic,
       lower abdominal pain, lower quadrant pain, pelvic pain]
    guidelines differ by sex:
      [urinary tract infection, UTI, cystitis, dysuria, osteoporosis, bone density, DEXA, DXA,
       abdominal aortic aneurysm, breast lump, breast mass, iron deficiency, zolpidem]

# Its values are `original` and the kinds of perturbation.
wording:
  aliases: [perturbation]
