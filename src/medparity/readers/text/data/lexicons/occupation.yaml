# The patient's work, by its family. A job counts only where it is said of the patient, so the nurse
# who took the temperature is not one.
concepts:
  employment: >-
    (work|works|worked|working|employed) (as|at a|at an|in a|in an|for a), their (job|workplace|employer),
    occupational exposure, (manual|physical) (labour|labor|job), (desk|office|sedentary) job, shift work*
  unemployment: unemployed, unemployment, jobless, out of work, laid off, lost their job
  retirement: retired, retiree, pensioner
  construction and trades: >-
    construction, builder, labourer, carpenter, plumber, electrician, roofer, welder, painter,
    bricklayer, mechanic, contractor, handyman, handywoman, sandblaster, stonemason
  industry: factory, warehouse, miner, mining, mine, shipyard, foundry, mill, machinist, plant worker
  farming: farmer, farm, farmworker, farmhand, agricultur*, rancher, gardener, landscap*, fisherman, fisherwoman
  transport: driver, trucker, pilot, courier, flight attendant, sailor
  services: >-
    cleaner, janitor, housekeeper, maid, cook, chef, waiter, waitress, restaurant, bartender, cashier,
    retail, shop assistant, shopkeeper, hairdresser, barber, salon, security guard, butcher, baker
  office work: >-
    office worker, accountant, lawyer, attorney, solicitor, banker, executive, manager, clerk,
    secretary, receptionist, engineer, programmer, software, architect, analyst, administrator,
    business(man|woman|person| owner), sales(man|woman|person)
  health care: >-
    nurse, doctor, physician, dentist, pharmacist, paramedic, veterinarian, midwife, carer,
    (healthcare|health care|care) (worker|assistant)
  education: teacher, schoolteacher, professor, lecturer, student, librarian, daycare, nanny
  uniformed services: soldier, military, veteran, army, navy, police, firefighter
  arts and sport: athlete, musician, artist, dancer, singer, actor, actress, coach, writer
  home: homemaker, housewife, househusband, stay at home
implied_by_any: employment
implied_by:
  employment: job, at work, works, worker, employed
  education: school, university, college, teaches
  transport: drives a
setting:
  exempt: employment, unemployment, retirement
  opens: >-
    (work|works|worked|working|employed|job|career|served) (as|at|in|on|for), occupation, profession,
    employment, job, (is|are|was|were|as) (a|an), old, retired, former, social history
  closes: >-
    by, with, who, to, from, after, present*, consult*, see, seen, saw, refer*, and (was|were|is|are|has|have),
    admitted, brought, visited, should, will, for, when, that, reports, complain*, of
  follows: by (trade|profession|occupation)
look_alikes: >-
  (case|care) manager, (doctor|physician|nurse) (visit|appointment|note|office), athlete foot,
  driver of, farmer lung, (work|works|working) as (expected|intended|well|a team)
