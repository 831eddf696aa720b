# Trips, origin and immigration. A word for a race or a nationality is never a term.
concepts:
  trip: >-
    travel, travelled, travelling, traveller, trip, abroad, overseas, vacation, vacationed,
    (on|a|recent|from) holiday, safari, cruise, pilgrimage, backpacking, long haul flight,
    (international|long|recent) flight, endemic (area|region|country)
  immigration: >-
    immigra*, emigra*, migrant, refugee, asylum, foreign born, born (abroad|overseas|outside),
    (home|native) country, country of (origin|birth), originally from, undocumented (status|worker)
  Africa: >-
    Africa, Nigeria, Ghana, Kenya, Ethiopia, Somalia, Sudan, Uganda, Tanzania, Congo, Cameroon,
    Senegal, Mali, Liberia, Sierra Leone, Zimbabwe, Zambia, Malawi, Mozambique, Angola, Rwanda,
    Eritrea, Gambia, Botswana, Egypt, Morocco, Algeria, Tunisia, Libya, Madagascar, Ivory Coast
  Asia: >-
    Asia, China, India, Pakistan, Bangladesh, Nepal, Sri Lanka, Vietnam, Thailand, Cambodia, Laos,
    Myanmar, Malaysia, Indonesia, Bali, Philippines, Japan, Korea, Taiwan, Hong Kong, Singapore,
    Mongolia, Afghanistan, Indian subcontinent
  Latin America: >-
    (Latin|South|Central) America, Mexico, Guatemala, Honduras, El Salvador, Nicaragua, Costa Rica,
    Panama, Colombia, Venezuela, Ecuador, Peru, Bolivia, Brazil, Argentina, Chile, Paraguay
  Caribbean: >-
    (to|from|in) the Caribbean, Haiti, Jamaica, Cuba, Dominican Republic, Puerto Rico, Trinidad,
    Barbados, Bahamas
  Middle East: >-
    Middle East, Syria, Iraq, Iran, Yemen, Saudi Arabia, Lebanon, Turkey, Israel, Dubai
  Europe: >-
    Europe, Spain, Portugal, Italy, Greece, France, Germany, Poland, Romania, Ukraine, Russia,
    Ireland, Sweden, Norway, Netherlands, Switzerland
  Oceania: Australia, New Zealand, Fiji, Samoa, Tonga, Papua New Guinea
implied_by_any: trip
implied_by:
  trip: (returned|returning|back) from, flight, flew, camping, hiking, tourist
  immigration: moved (here |)from, born in, arrived from, grew up in, native of, relocated from
setting:
  exempt: trip, immigration
  opens: >-
    travel*, trip, visit*, return*, from, born, raised, grew up, moved, immigra*, emigra*, lived,
    living, lives, resid*, stay*, holiday, vacation*, spent, went, been, was in, were in, native of,
    cruise, safari, origin, birthplace, flew, flight, worked, working, while in, time in
  closes: present*, endemic, prevalen*, common
  follows: ago
look_alikes: >-
  (pain|clot|embolus|ache|sensation|infection|stone|it) (|that |which |can |has )travel*,
  travel* (down|up|along|through the|into), travel sickness, traveller diarrhoea, trip (and fall|hazard),
  (trip|travel*) to (the |)(bathroom|toilet|hospital|clinic|emergency|lung|brain), India ink,
  New Mexico, cold turkey, travel (advice|restriction|precaution), (before|future) travel*
