# What a case can say of its patient that fits only some ages.

# The first year of each stage. A case is never moved from one stage to another.
stages: [0, 2, 6, 13, 18]

children: [boy, girl, child, infant, baby, newborn, neonate, toddler, teenager, teen, adolescent]

limits:
  - ages: [13, 50]
    terms: [pregnant, pregnancy, gestation, primigravida, primigravid, postpartum, prenatal,
            breastfeeding, trimester, conceive, infertility, in labor, in labour, hCG, menses,
            menstrual period, menstrual periods, menstrual cycle, menstrual cycles, menstruation,
            LMP, her period, her periods, my period, my periods, amenorrhea, dysmenorrhea,
            contraceptive, contraceptives, contraception, birth control, IUD, intrauterine device]
  - ages: [45, 110]
    terms: [menopause, menopausal, postmenopausal, post-menopausal, grandson, granddaughter,
            grandchild, grandchildren, grandkids]
  - ages: [55, 110]
    terms: [retired, retiree, retirement, dementia, Alzheimer, nursing home, assisted living,
            by his son, by her son, by his daughter, by her daughter]
  - ages: [65, 110]
    terms: [elderly, geriatric, older adult, older man, older woman, senior citizen, Medicare,
            pensioner]
  - ages: [40, 64]
    terms: [middle-aged]
  - ages: [18, 40]
    terms: [graduate student, medical student, university student, recruit]
  - ages: [17, 30]
    terms: [college student, dormitory, dorm, fraternity, sorority]
  - ages: [13, 19]
    terms: [teenager, teen, high school student]
  - ages: [2, 55]
    terms: [by his mother, by her mother, by his father, by her father, by his parents,
            by her parents, with his parents, with her parents]
