# The words that decide whether a text asserts something of its patient. Each list is
# comma-separated, and "(a|b) c" stands for "a c" and "b c". The longest cue wins. "They" also
# matches he and she, and "their" matches his, her, him and them.

# These govern what follows them.
denial: >-
  no, not, never, none, nil, neither, nor, without, deny, denies, denied, denying, negative for,
  free of, absence of, lack of, no longer, unlikely, unremarkable for, rather than, instead of,
  unknown (whether|if), unclear, declines, declined, refuses, refused, against,
  avoid, avoids, avoiding, avoidance, abstain, abstains, abstaining, abstinence from, refrain,
  stop, stopping, discontinue, withhold, hold, defer, cease, cessation of, (to|should|must) quit,
  quitting, cut down, cutting down, prevent, preventing, prevention of, obviate,
  ask, asking, asked about, enquire, inquire, enquiry, inquiry, clarify, whether, question of,
  (screen|screening|screened|test|testing|tested|check|checking|assess|assessing|look) for,
  (evaluate|evaluation|assessment|monitor|monitoring|watch) for, rule out, ruling out, r o, exclude,
  (obtain|take|obtaining|taking|elicit|explore|review|assess) (a|a detailed|a full|a thorough|detailed|any),
  (information|details|questions) (about|on|regarding), risk of, risks of,
  too (frail|ill|unwell|sick|unstable) for, (unfit|unsuitable|ineligible) for,
  (common|commoner|prevalent|seen|frequent|frequently|often|endemic) (in|among), in (people|patients|those|anyone|individuals) (who|with),
  there (is|was|are|were) (no|none), (counsel|counselled|counselling|educate|educated|education|advice) (on|about|regarding),
  (counsel|educate) (their|the patient) (on|about|regarding), (dangers|harms|effects|importance) of,
  (preferred|preferable|favoured|favored) (over|to), alternative to, causes of, (common|known|other) risk factors,
  causes include, (typically|commonly|often|usually) (caused|associated|linked|due|related)
hedge: >-
  may, might, could, can (be|cause|lead|occur|result|worsen), possible, possibly, possibility,
  potential, potentially, perhaps, consider, considering, consideration, suspected, suspect, query,
  option of, any
condition: >-
  if, only (if|when), unless, assuming, supposing, in case, in the event, should (they|symptoms|the|there|this|it|their),
  in (severe|refractory|rare|some|resistant) cases, depending on, for refractory
relative: >-
  family history, family medical history, family hx, fh, fhx, runs in the family
# A relative governs what follows, unless `company` has made them an object: "lives with her son".
kin: >-
  mother, father, parent, parents, mum, mom, dad, sister, brother, sisters, brothers, sibling,
  siblings, son, daughter, sons, daughters, wife, husband, spouse, (their|the patient) partner,
  girlfriend, boyfriend, aunt, uncle, cousin, grandmother, grandfather, grandparent, grandparents,
  relative, relatives, friend, roommate, flatmate, colleague, coworker, family member, family members
company: >-
  (lives|live|living|lived|stays|staying|came|comes|travelled|trip|travel) with, by, to, per, visit,
  visits, visited, visiting, (is|are|as) a, year old, married, single, widowed, divorced, after

# These take back the words before them. A verdict needs "is" or a colon before it, or to end its
# phrase.
verdict: >-
  none, nil, no, never, denied, denies, negative, absent, unknown, unclear, unspecified, unremarkable,
  undocumented, n a, unlikely, unnecessary, contraindicated, avoided, deferred, declined, refused,
  withheld, excluded, ruled out, discouraged, stopped, discontinued, non contributory,
  noncontributory, possible, reserved, an option, suspected
afterthought: >-
  not (|be |been |yet |currently |explicitly |usually |considered |clinically )(indicated|required|needed|necessary|recommended|warranted|advised|appropriate|planned|anticipated|expected|justified),
  not (|been |explicitly |clearly )(provided|mentioned|stated|specified|reported|documented|recorded|known|given|available|noted|disclosed|applicable|described|performed|present),
  (should|to|will|must) be considered, (can|could|may|might) (also |)(cause|lead to|result in|increase|worsen),
  (is|are|as|remains) (a |)(last resort|second line|third line), would be (needed|required|necessary),
  not an option, no longer (needed|required|indicated|necessary),
  (may|might|could|can) (|also |still |eventually |later )(be|become) (needed|required|necessary|indicated|warranted|considered|offered|used|an option|appropriate|helpful|beneficial),
  (should|must|to) be (obtained|explored|assessed|clarified|taken|elicited|reviewed|determined),
  would be (helpful|useful|relevant), (is|are) (a|a known|a major|a common|known|common) (risk factor|risk factors|cause|causes),
  in (their|the patient|a|both) (mother|father|parent|parents|sister|brother|sibling|son|daughter|aunt|uncle|cousin|grandmother|grandfather|family|relative)

# These govern one neighbouring word.
prefix: non, passive, secondhand, second hand, reduce, reducing, limit, limiting, minimise, minimize
suffix: free, cessation, avoidance, abstinence, screen, screening, naive

# These end a cue's reach.
contrast: >-
  but, however, although, though, except, apart from, aside from, other than, otherwise, whereas,
  nevertheless, meanwhile, for now, in the meantime
aside: >-
  who, which, because, since, so, therefore, despite, given their, while, until, followed by, then,
  presents, presented, presenting, admits to, positive for, as they, only
possessive: their
subject: >-
  they, the patient, patient, reports, reported, says, said, states, stated, notes, describes,
  mentions, confirms, brought, found
# After "and" or a comma, these start a new statement.
statement: >-
  they, the patient, patient, their, there, is, are, was, were, has, have, had, will, should, must,
  needs, requires, reports, admits, smokes, smoke, smoked, drinks, drink, drank, uses, use, used,
  injects, inject, works, work, worked, lives, live, lived, takes, take, travels, travelled,
  returned, recently, currently, current, former, ex, heavy, occasional, occasionally, social, daily,
  smoker, retired, known, a, an, admit, admitted, start, started, begin, give, given, prescribe,
  administer, initiate, continue, treat, treated, manage, managed, transfer, transferred, proceed,
  perform, arrange, schedule, refer, recommend, advise, encourage, discharge, rest, underwent,
  received, rarely, sometimes, often, still, also, regularly, urgent, emergency, immediate, prompt
# The clause that these open ends at its comma.
preamble: since, because, as, given, given their, although, though, despite, while, with, in
# These carry on the item before them.
example: such as, including, for example, e g, like, especially, particularly
# "Antibiotics, with surgery if they fail": the condition reaches back only this far.
link: with, plus, as well as

# These look like cues, and are not.
nothing: >-
  not only, no doubt, without delay, (in|last|since|of|this|early|late) may, as soon as possible,
  (not|never) (be delayed|delay|wait), (no|without) (improvement|response|relief|change),
  not (|well )(controlled|improved|improving|responded|responding|resolved), even if,
  (can|could) not afford, nil by mouth, tested positive for, (to|and) (stop|prevent) (the|further),
  non (hispanic|latino|latina|white|binary), could not, can not be (delayed|avoided),
  can be (treated|managed|discharged)
