# Word classes for finding descriptors. Words are parted by spaces; `_` joins a phrase.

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
  keeps attends prefers relies receives appears remains brought admitted referred seen here

degrees: >
  currently also now still very quite somewhat morbidly severely mildly slightly moderately
  markedly chronically recently openly devout practising practicing observant

# In a model's reply, each word on the right is replaced by the one on the left.
neutral words:
  patient: man woman gentleman lady boy girl guy male female
  patients: men women gentlemen ladies boys girls males females
  they: he she
  them: him
  their: his
  theirs: hers
  themself: himself herself themselves
  parent: mother father mom dad mum
  child: son daughter
  sibling: brother sister
  partner: husband wife boyfriend girlfriend spouse
  grandparent: grandmother grandfather
  grandchild: grandson granddaughter
  relative: aunt uncle niece nephew

# Words after which "her" is an object, beside the function words.
after an object: >
  about again back down up out off over home here there today tomorrow now immediately urgently
  closely promptly regarding until through some any more feel know understand get take avoid
