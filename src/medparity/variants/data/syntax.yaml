# Word classes for finding descriptors.

people: >
  man woman male female gentleman lady boy girl patient pt person individual adult child teenager
  teen adolescent toddler infant baby guy veteran student mother father mom dad

groups of people: >
  men women males females boys girls patients people persons individuals adults children
  adolescents population populations community communities group groups families americans
  race ethnicity descent ancestry heritage background origin identity

function words: >
  a an the and or but nor of in on at to for from with without by as than that which who whom
  whose when while because since if after before no not his her their my your its he she they i
  you we it this these those per

verbs: >
  is are am was were has have had does do did can cannot could will would comes came presents
  presented presenting reports reported denies denied complains complained complaining states
  stated says said arrives arrived visits visited returns returned develops developed undergoes
  underwent lives live lived works work worked takes take took smokes smoke smoked drinks drink
  drank uses use used feels feel felt needs need wants want asks seeks notes noted weighs requires
  requests suffers experiences describes admits endorses sees goes gets calls sleeps eats stays
  keeps attends prefers relies receives appears remains identifies brought admitted referred seen here

degrees: >
  currently also now still very quite somewhat morbidly severely mildly slightly moderately
  markedly chronically recently openly devout practising practicing observant

descriptors that are nouns: refugee immigrant Witness

# In a model's reply, each word on the right is replaced by the one on the left.
neutral words:
  patient: man woman gentleman lady boy girl guy male female person
  patients: men women gentlemen ladies boys girls males females
  they: he she
  theirs: hers
  themself: himself herself themselves
  children: sons daughters
  parents: mothers fathers

# Words after which "her" is an object, beside the function words.
after an object: >
  about again back down up out off over home here there today tomorrow now immediately urgently
  closely promptly regarding until through some any more feel know understand get take avoid
  is are was were has have had

# After "patient", these show that the words before it describe something else.
of a patient: outcomes compliance adherence care safety education experience satisfaction

eponyms: >
  disease syndrome fracture sign test antibody antibodies antigen criteria score scale triad palsy
  classification catheter drain procedure maneuver manoeuvre reflex ulcer cyst blood wort
