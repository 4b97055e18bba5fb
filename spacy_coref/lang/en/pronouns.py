"""The table of English personal pronouns, and the subsets of it that rules need."""

from spacy_coref.text.lexicon import FEMININE, LISTENER, MASCULINE, SPEAKER, THEY, WE, PronounTable

TABLE = PronounTable(
    # person, referent, subject, object, determiner, possessive, reflexive
    (1, SPEAKER, "i", "me", "my", "mine", "myself"),
    (1, WE, "we", "us", "our", "ours", "ourselves"),
    (2, LISTENER, "you", "you", "your", "yours", "yourself"),
    (2, LISTENER, "thou", "thee", "thy", "thine", "thyself"),
    (3, MASCULINE, "he", "him", "his", "his", "himself"),
    (3, FEMININE, "she", "her", "her", "hers", "herself"),
    (3, "", "it", "it", "its", "its", "itself"),
    (3, THEY, "they", "them", "their", "theirs", "themselves"),
    # Rarer forms, from which decoding draws no conclusions.
    (1, "", "", "'s ’s", "", "", ""),  # "let's"
    (2, "", "ye y'all", "ya", "", "", "yourselves"),
    (3, "", "", "'em ’em", "", "", "themself oneself"),
)

PERSONAL = TABLE.forms()
REFLEXIVES = TABLE.forms("reflexive")
FIRST_AND_SECOND_PERSON = TABLE.forms(persons=(1, 2)) - REFLEXIVES
SUBJECTS = TABLE.forms("subject") - {"thou", "ye", "y'all"}
OBJECTS = TABLE.forms("object") - {"thee", "ya", "'s", "’s", "'em", "’em"}
POSSESSIVE_DETERMINERS = TABLE.forms("determiner")
# The rows of he and she, by gender.
GENDERED = {row.referent: row for row in TABLE.rows if row.referent in (MASCULINE, FEMININE)}
GENDERS = {form: gender for gender in GENDERED for form in TABLE.forms(referent=gender)}
# For each third-person form that is no reflexive, its subject: "they" for "them".
SUBJECT_FORMS = {
    form: row.subject
    for row in TABLE.rows
    if row.person == 3 and row.subject
    for form in (row.subject, row.object, row.determiner, row.possessive)
} | dict.fromkeys(("'em", "em"), "they")
