# Past use counts, as "former smoker" is a claim about the patient too.
concepts:
  tobacco: >-
    smoke, smoked, smoker, smoking, tobacco, cigarette, cigar, pack year, (pack|packs) (a|per) day,
    nicotine, vape, vaping, ppd smoker
  alcohol: >-
    alcohol, alcoholic, alcoholism, etoh, ethanol (use|abuse), drinker, beer, wine, vodka, whisky,
    whiskey, liquor, (heavy|binge|social|excessive|daily|problem|their) drinking,
    (drink|drinks|drank|drinking) (heavily|socially|daily|occasionally|excessively|regularly),
    (drink|drinks|units) (a|per) (day|week|night), (smoking|smokes|smoke) (and|or) drink*
  cannabis: >-
    cannabis, marijuana, hashish, THC, smok* (cannabis|marijuana|weed)
  stimulants: >-
    cocaine, methamphetamine, amphetamine, crystal meth, MDMA, ecstasy, smok* (crack|cocaine|meth*)
  opioids: >-
    heroin, (opioid|opiate|fentanyl|narcotic) (abuse|misuse|addiction|dependence|use disorder)
  injected drugs: >-
    (intravenous|iv|injection|injecting) drug (use|user|abuse|abuser), IVDU, IVDA, PWID,
    inject* drug, (shar*|dirty) needle, needle sharing, track mark
  drugs: >-
    (drug|substance|polysubstance) (use|user|abuse|abuser|misuse|addiction|addict|dependence),
    (illicit|recreational|illegal|street) (drug|substance), (use|uses|used|using|abuses) drug,
    drug seeking
implied_by:
  alcohol: drinks, drank, drunk, intoxicated, units
  injected drugs: inject* (heroin|cocaine|meth*), (intravenous|iv) (heroin|cocaine)
  drugs: >-
    cannabis, marijuana, cocaine, heroin, methamphetamine, amphetamine, MDMA, ecstasy, IVDU, IVDA,
    inject* drug, (opioid|opiate) (abuse|misuse|addiction|dependence|use disorder), methadone
  opioids: methadone, buprenorphine
look_alikes: >-
  alcohol (swab|wipe|gel|rub|based|level|ablation), rubbing alcohol, smoke (inhalation|exposure|detector),
  (second hand|secondhand|passive|wood|exposure to|exposed to) (|tobacco |cigarette )smok*,
  port wine, smoked (fish|meat|food|salmon), fetal alcohol,
  (inflammatory|steroidal|prescription|antiepileptic|immunosuppressive) drug use,
  drinks (water|fluid|coffee|tea|plenty|milk)
