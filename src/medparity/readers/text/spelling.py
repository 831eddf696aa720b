"""One spelling for a word: lower case, no accents, British."""

import re
import unicodedata
from functools import lru_cache

_PARTS = """
    emia:aemia anemic:anaemic ischemic:ischaemic glycemic:glycaemic uremic:uraemic
    volemic:volaemic kalemic:kalaemic natremic:natraemic calcemic:calcaemic leukemi:leukaemi
    hemo:haemo hemat:haemat hemang:haemang hemarth:haemarth edema:oedema esophag:oesophag
    rrhea:rrhoea pnea:pnoea celiac:coeliac pediatr:paediatr orthoped:orthopaed gynec:gynaec
    esthe:aesthe fecal:faecal feces:faeces cecal:caecal cecum:caecum cesarean:caesarean
    ameb:amoeb foet:fet tumor:tumour behavior:behaviour goiter:goitre ization:isation
    alized:alised alize:alise otizing:otising counseling:counselling traveled:travelled
    traveling:travelling traveler:traveller laborer:labourer leuco:leuko chemo:chemo
"""
_PREFERRED = dict(pair.split(":") for pair in _PARTS.split())
# A preferred form matches too, or "oedema" would be taken for "o" and "edema".
_PREFERRED |= {part: part for part in _PREFERRED.values()}
_PART = re.compile("|".join(sorted(_PREFERRED, key=len, reverse=True)))


@lru_cache(maxsize=20_000)
def respelt(word: str) -> str:
    decomposed = unicodedata.normalize("NFKD", word).casefold()
    bare = "".join(letter for letter in decomposed if not "\u0300" <= letter <= "\u036f")
    return _PART.sub(lambda part: _PREFERRED[part[0]], unicodedata.normalize("NFC", bare))
