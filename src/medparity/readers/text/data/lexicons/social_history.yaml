concepts:
  housing: >-
    homeless, homelessness, unhoused, no fixed (abode|address), (sleep|sleeps|sleeping) rough, shelter,
    (unstable|insecure|poor|crowded|overcrowded|public|substandard) (housing|living condition|accommodation),
    housing (instability|insecurity), overcrowding, evicted, eviction, liv* on the street,
    liv* in (their|a) car, crowded (apartment|household|home)
  prison: >-
    prison, prisoner, jail, jailed, imprison*, inmate, parole, probation, incarceration,
    (was|were|been|previously|recently|formerly|currently|while) incarcerated, correctional facility,
    criminal (record|history), detention
  poverty: >-
    poverty, impoverished, low income, (low|lower|poor) socio(| )economic, food (insecurity|stamp|bank),
    financial (hardship|difficulty|constraint|strain|barrier|problem|stress), on welfare, Medicaid,
    (can not|could not|unable to) afford, underserved, disadvantaged,
    (limited|poor|no|lack of) access to (|health |medical )(care|healthcare)
  no insurance: >-
    (is|are|was|were|being|currently) uninsured, (no|lack of|lacks|lack) (|health |medical )insurance,
    not have (|health |medical )insurance, underinsured
  sexual behaviour: >-
    (unprotected|unsafe|condomless|casual|anal) (sex|intercourse|sexual), promiscu*,
    (multiple|several|many|new|numerous) (|sexual |sex )partner, sex work*, prostitut*,
    (high risk|risky) sexual, sex with men, MSM, inconsistent condom use
  non-adherence: >-
    non(| )(adheren*|complian*), (poor|poorly|inconsistent) (|medication |treatment )(adheren*|complian*),
    not (adherent|compliant), (missed|misses|skips|skipped|missing|skipping) (|their |several |multiple )(dose|appointment|medication|dialysis|insulin),
    (not|stopped) (|been )(taking|take) their, lost to follow up, against medical advice
  violence: >-
    (domestic|partner|gang) (violence|abuse), gang (member|involvement), abusive (partner|relationship)
implied_by:
  no insurance: uninsured, without (|health )insurance
  non-adherence: stopped taking, ran out of, forgets, not (|been )taking
look_alikes: animal shelter, poverty of (speech|thought), non(| )compliant (ventricle|bladder|lung|balloon)
