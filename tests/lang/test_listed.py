"""French, German, Dutch, Norwegian and Spanish, on given clusters and with no tagger."""

import functools

import pytest
import spacy

from spacy_coref.display.cast_rows import cast_rows
from spacy_coref.evaluation.responses import character_clusters
from spacy_coref.formats.brackets import read_brackets
from spacy_coref.formats.spacing import text_of
from spacy_coref.lang import get_language
from spacy_coref.text.quotations import find_quotations
from spacy_coref.view import CorefView

blank = functools.cache(spacy.blank)


@pytest.fixture
def marked(tmp_path):
    def make(lang, line):
        (path := tmp_path / "case.txt").write_text(line, encoding="utf-8")
        [case] = read_brackets(path)
        doc = blank(lang)(text_of(case))
        for number, cluster in enumerate(character_clusters(case), 1):
            spans = [doc.char_span(*mention, alignment_mode="expand") for mention in cluster]
            doc.spans[f"coref_clusters_{number}"] = spans
        return doc

    return make


@pytest.mark.parametrize(
    ("lang", "line", "expected"),
    [
        ("fr", "[La grue|1] gêne. La ville [la|1] démonte.", "La ville la [la grue] démonte."),
        ("fr", "[Le four|1] fume. Luc [l’|1]a éteint.", "Luc l’ [le four] a éteint."),
        ("fr", "[Inès|1] entra. « [Je|1] pars », dit-[elle|1].", "« Je pars », dit-elle [Inès]."),
        ("fr", "[Un homme qui boitait|1] entra. [Il|1] toussa.", "Il [un homme] toussa."),
        ("fr", "Luc vit [Paul|1]. [Celui-ci|1] rit.", "Celui-ci [Paul] rit."),
        ("fr", "[Luc|1] rit. [Vous|1] et [votre|1] chien, sortez.", "Vous et votre chien, sortez."),
        ("de", "[Die Lampe|1] fiel. [Die|1] war die beste.", "Die [die Lampe] war die beste."),
        ("de", "[Der Konzern|1], [Norvel|1], wächst. [Er|1] baut.", "Er [Norvel] baut."),
        ("de", "[Annas|1] Hund bellt. [Anna|1] ruft. [Sie|1] lacht.", "Sie [Anna] lacht."),
        ("de", "[Herr Roth|1] kam. Wollen [Sie|1] [Ihren|1] Hut?", "Wollen Sie Ihren Hut?"),
        ("de", "[Herr Roth|1] kam. „[Sie|1] haben recht.“", "„Sie haben recht.“"),
        ("de", "[Ute|1] kam. „[Sie|1] hat recht.“", "„Sie [Ute] hat recht.“"),
        ("de", "[Die Kinder|1] kamen. Habt [ihr|1] [euch|1] verirrt?", "Habt ihr euch verirrt?"),
        ("nl", "[De man die belde|1] kwam. [Z'n|1] jas was nat.", "Z'n [de man] jas was nat."),
        ("nl", "[Femke|1] zei: [ik|1] schaam [me|1].", "Femke zei: ik schaam me."),
        ("nb", "[Hans|1] kom hjem. [Han|1] satte [seg|1].", "Han [Hans] satte seg."),
        ("nb", "[Selskapet|1], [Norvel|1], vokser. [Det|1] bygger.", "Det [Norvel] bygger."),
        ("nb", "Kari kjøpte [sykkelen|1]. [Den|1] var rød.", "Den [sykkelen] var rød."),
        ("es", "[La casa|1] es cara. La familia [la|1] vende.", "La familia la [la casa] vende."),
        ("es", "[Ana|1] vino. ¿Quiere [usted|1] [mi|2] té? [Yo|2] no.", "usted mi té? Yo no."),
        ("fr", "[Les gens|1] jouent. [Ceux-là|1] rient.", "Ceux-là [les gens] rient."),
        ("de", "[Der Wagen|1] hielt. [Derselbe|1] war leer.", "Derselbe [der Wagen] war leer."),
        ("nl", "[De man|1] kwam. [Hijzelf|1] reed. [Hij|1] lachte.", "Hij [de man] lachte."),
        ("es", "Compró [perlas|1]. [Las|1] vendió.", "Las [perlas] vendió."),
        (
            "nb",
            "[Jonas Gahr Støre|1] kom. [Hans|1] mor lo. [Han|1] gikk.",
            "Han [Jonas Gahr Støre] gikk.",
        ),
        ("nb", "[Mannen|1] kom. [Hans|1] mor lo. [Han|1] gikk.", "Han [Mannen] gikk."),
        ("nb", "[Jenta|1] kom. [Kari|1] lo. [Hun|1] gikk.", "Hun [Kari] gikk."),
        ("nb", "[Holm|1] kom. «Vil [De|1] ha [Deres|1] hatt?»", "«Vil De ha Deres hatt?»"),
        ("de", "[Roth|1] kam. „Gut. [Sie|1] haben [Ihren|1] Hut.“", "Sie haben Ihren Hut.“"),
        ("de", "[Die Kinder|1] riefen: „Gut.“ [Sie|1] gingen.", "Sie [die Kinder] gingen."),
        ("de", "[Eva Roth|1] kam. [Roths|1] Hund bellt. [Sie|1] ruft.", "Sie [Eva Roth] ruft."),
        (
            "de",
            "Die Tür [des Hauses|1] und [das Haus|1]. [Es|1] ist alt.",
            "Es [das Haus] ist alt.",
        ),
        ("nl", "[Anna's|1] hond blaft. [Anna|1] roept. [Zij|1] lacht.", "Zij [Anna] lacht."),
        ("fr", "Je parle [au maire de Lyon|1]. [Il|1] part.", "Il [maire de Lyon] part."),
        ("fr", "On écoute [de Gaulle|1]. [Il|1] part.", "Il [de Gaulle] part."),
        ("es", "Vi [a María|1]. [Ella|1] sonrió.", "Ella [María] sonrió."),
        ("de", "Sie ist [im Konzern|1], [Norvel|1]. [Er|1] wächst.", "Er [Norvel] wächst."),
        ("nb", "[De|1] så [hverandres|1] arbeid.", "De så hverandres arbeid."),
        ("es", "Fue a [verlo|1]. [Él|1] no estaba.", "Él no estaba."),
    ],
)
def test_brackets_name_third_persons_alone(marked, lang, line, expected):
    assert CorefView(marked(lang, line)).resolve(brackets=True).text.endswith(expected)


@pytest.mark.parametrize(
    ("lang", "line", "name"),
    [
        (
            "fr",
            "[Elle|1] grandit, et [la zone|1] est [l'Union européenne|1].",
            "l'Union européenne",
        ),
        ("fr", "[Le maire de Lyon|1] parla. [Luc Morel|1] sourit.", "Luc Morel"),
        ("de", "[Die Ministerin|1] sprach. [Eva Roth|1] ging.", "Eva Roth"),
        ("de", "[Der Chef des Konzerns|1] sprach, und [Roth|1] ging.", "Roth"),
        ("de", "[Die Partei|1] verlor. [Die SPD|1] tagt.", "Die SPD"),
        ("de", "[Annas|1] Hund bellt, und [Anna|1] ruft.", "Anna"),
        ("de", "[Die Partei|1] verlor, sagte Merz ([CDU|1]).", "CDU"),
        ("de", "[ER|1]: Ja. Dann ging [der Wirt|1].", "der Wirt"),
        ("es", "[La ciudad|1] crece, y en [LA|1] llueve.", "LA"),
        ("nl", "[Zijn zus|1] kwam. [De vrouw|1] lachte.", "De vrouw"),
        ("de", "[Eva von der Au|1] sprach. [Von der Au|1] ging.", "Eva von der Au"),
        ("nl", "[Piet van den Berg|1] kwam. [Van den Berg|1] zweeg.", "Piet van den Berg"),
        ("nb", "[Partiet|1] tapte. [Høyre|1] møtes.", "Høyre"),
        ("nb", "[Mannen|1] kom. [Hagen|1] lo, sa de til Hagen.", "Hagen"),
        ("es", "[Su|1] equipo ganó. [El delantero|1], [Pauleta|1], marcó.", "Pauleta"),
    ],
)
def test_a_name_is_the_main_mention(marked, lang, line, name):
    assert CorefView(marked(lang, line)).clusters[0].name == name


@pytest.mark.parametrize(
    ("lang", "first", "second"),
    [
        ("fr", "[Norvel|1] grandit.", "[Le groupe|1] embauche."),
        ("de", "[Norvel|1] wächst.", "[Der Konzern|1] stellt ein."),
        ("nl", "[Norvel|1] groeit.", "[Het|1] neemt mensen aan."),
        ("nb", "[Norvel|1] vokser.", "[Selskapet|1] ansetter."),
        ("es", "[Norvel|1] crece.", "[Su|1] plantilla aumenta."),
    ],
)
def test_context_names_what_a_chunk_only_refers_to(marked, lang, first, second):
    doc = marked(lang, f"{first} {second}")
    view = CorefView(doc)
    assert [cluster.name for cluster in view.context(doc[3:])] == ["Norvel"]
    assert view.context(doc[:3]) == []


@pytest.mark.parametrize(
    ("lang", "line", "names"),
    [
        ("fr", "Voici [Mme Roux|1]. [Elle|1] est [madame Roux|1], [Anne|1].", ["Mme Roux", "Anne"]),
        ("fr", "Voici [Jeanne d’Arc|1]. [Elle|1] part.", ["Jeanne d’Arc"]),
        ("de", "Da ist [Frau Roth|1]. [Die Ärztin|1] heißt [Eva|1].", ["Frau Roth", "Eva"]),
        ("nl", "Daar is [mevrouw Smit|1]. [Ze|1] heet [Eva|1].", ["mevrouw Smit", "Eva"]),
        ("nb", "Der er [fru Holm|1]. [Hun|1] heter [Eva|1].", ["fru Holm", "Eva"]),
        ("es", "Vino [la señora Ruiz|1]. [Ella|1] es [Eva|1].", ["la señora Ruiz", "Eva"]),
    ],
)
def test_a_cast_lists_names_with_their_titles(marked, lang, line, names):
    [row] = cast_rows(marked(lang, line))
    assert list(row.names) == names


def test_a_form_that_several_sets_share_is_not_counted(marked):
    doc = marked(
        "fr", "[Inès|1] prit [son|1] sac. [Elle|1] sortit, et Luc [la|1] suivit, dit-[elle|1]."
    )
    assert CorefView(doc).clusters[0].pronouns == {"elle": 3}


@pytest.mark.parametrize(
    ("lang", "quotation"),
    [
        ("fr", "« Je pars. »"),
        ("de", "„Ich gehe.“"),
        ("de", "»Ich gehe.«"),
        ("de", "«Ich gehe.»"),
        ("nl", "„Ik ga.”"),
        ("nl", "‘Ik ga.’"),
        ("nb", "«Jeg går.»"),
        ("es", "«Me voy.»"),
        ("ru", "«Я ухожу.»"),
        ("cs", "„Jdu domů.“"),
        ("sv", "”Jag går.”"),
    ],
)
def test_quotation_marks(lang, quotation):
    doc = blank(lang)(f"Eva: {quotation} Ola: {quotation} Ja.")
    words = list(doc)
    found = find_quotations(words, get_language(lang).lexicon)
    assert [doc[slice(*own.tokens(words))].text for own in found] == [quotation] * 2


@pytest.mark.parametrize(
    ("lang", "quotation"), [("nl", "‘Ik ga nu’"), ("nl", "'Ik ga nu'"), ("de", "‚Ich gehe‘")]
)
def test_a_single_mark_closes_before_the_comma(lang, quotation):
    doc = blank(lang)(f"{quotation}, Eva. Ola: {quotation}. Ja.")
    words = list(doc)
    found = find_quotations(words, get_language(lang).lexicon)
    assert [doc[slice(*own.tokens(words))].text for own in found] == [quotation] * 2
