# Slots that follow the patient's sex: [male, female, neutral, other names for the slot...].
# A slot is also named by its male word, its female word, or both: {he}, {she}, {he/she}.
words:
  # "The patient" takes the same verb as "he", which "they" does not.
  - [he, she, the patient, subject, subjective, pronoun, subject pronoun]
  - [his, her, their, their, possessive, possessive pronoun]
  - [him, her, them, them, object, object pronoun]
  - [his, hers, theirs, theirs]
  - [himself, herself, themself, themself, themselves, reflexive]
  - [man, woman, person]
  - [male, female, patient]
  - [boy, girl, child]
  - [gentleman, lady, person]
  - [Mr., Ms., Mx., title, Mrs]
  - [father, mother, parent]
  - [husband, wife, spouse]
  - [son, daughter, child]
  - [brother, sister, sibling]
  - [grandfather, grandmother, grandparent]
