"""Each case is marked text and how its result ends. None stands for no change at all."""
# ruff: noqa: E501

import pytest
from spacy.tokens import Doc

from spacy_coref.view import CorefView

KINDS = {
    "possessives": [
        ("[1 Ines] sold [1 her] heron and I paid [1 her].", "Ines sold Ines's heron and I paid Ines."),
        ("[1 Maria] lost a key, so Omar drove [1 her] home and sat.", "drove Maria home and sat."),
        ("[1 Omar's] van stalled. [1 He] called [1 his] son.", "Omar called Omar's son."),
        ("[1 The owners'] van stalled. [1 They] walked.", "The owners walked."),
        ("[1 The owners] met. We took [1 their] advice.", "We took the owners' advice."),
        ("[1 The children] met. We took [1 their] advice.", "the children's advice."),
        ("[1 The boss] left. We took [1 his] chair.", "the boss's chair."),
        ("[1 Ines] left. The van is [1 hers].", "The van is Ines's."),
        ("[1 The Linds] left. The van is [1 theirs].", "The van is the Linds'."),
        ("[1 The United States] grew. So did [1 its] debt.", "the United States' debt."),
        ("[1 Omar and Ines] left in [1 their] van.", "in Omar and Ines's van."),
        ("[1 Lloyd's] is old. [1 It] keeps [1 its] bell.", "Lloyd's keeps Lloyd's bell."),
        ("[1 The owner of the van] lost [1 his] hat.", "lost the owner's hat."),
        ("[1 The Bank of Lyon] cut [1 its] rate.", "cut the Bank of Lyon's rate."),
        ("[1 The point of view] has [1 its] use.", "has the point of view's use."),
        ("[1 Those who row to the island] bring [1 their] oars.", None),
        ("We like [1 the one Omar built] and [1 its] sail.", None),
        ("We met [1 the “boat man”] and took [1 his] oar.", "took the boat man's oar."),
        ("It's late. [1 Omar’s aunts] can't find [1 their] van.", "Omar’s aunts’ van."),
        ("We like [1 Lind's] which sells maps. [1 It] is small.", "Lind's is small."),
        ("I ate at [1 McDonald's]. [1 It] was full.", ". McDonald's was full."),
        ("[1 The French] left with [1 their] ships.", None),
        ("It’s [1 Omar]. I know [1 his] van.", "I know Omar’s van."),
    ],
    "words that only fit their own place": [
        ("[1 The park] is old. [1 It]'s managed by a trust.", "The park's managed by a trust."),
        ("[1 Omar] is glad. [1 He]'s managed to come.", "Omar has managed to come."),
        ("[1 Prince Omar] came. [1 His] royal highness sat.", None),
        ("We met [1 the new Bishop]. [1 He] smiled.", ". The new Bishop smiled."),
        ("Read [1 the following table]. [1 It] is short.", None),
        ("[1 Lisbon-based Italian] wins prize\n\nWe rang [1 him] today.", None),
    ],
    "pronouns inside the replacement": [
        ("[1 Omar] rang [2 [1 his] sister]. [2 She] answered.", "Omar rang Omar's sister. Omar's sister answered."),
        ("[1 Omar] rang [2 [1 his] sister]. [3 [2 Her] dog] woke. [3 It] ran.", "Omar's sister's dog ran."),
        ("[1 His sister] came. [1 She] sat.", "His sister sat."),
        ("[1 [2 His] sister] met [2 [1 her] brother].", None),
        ("[1 A friend of [1 his]] left.", None),
        ("I rang [1 my aunt]. [1 She] sat.", "My aunt sat."),
        ("[1 Omar] said, “I rang [2 [1 my] aunt].” [2 She] sat.", "Omar's aunt sat."),
        ('"I rang [1 my aunt]." [1 She] sat.', None),
        ("'I rang [1 my aunt].' [1 She] sat.", None),
        ("‘The boys’ dog bit [1 my aunt].’ [1 She] sat.", None),
        ("“He said, ‘I rang [1 my aunt].’ Then [1 she] came.”", None),
    ],
    "a pronoun before its name": [
        ("Before [1 she] spoke, [1 Ines] coughed.", "Before Ines spoke, Ines coughed."),
        ("[1 His] hat fell off as [1 the pilot] bowed.", "The pilot's hat fell off as the pilot bowed."),
    ],
    "articles": [
        ("[1 An owl] called. We heard [1 it].", "We heard the owl."),
        ("[1 Some students] came. [1 They] sat.", "The students sat."),
        ("[1 Two men] came. [1 They] sat.", "The two men sat."),
        ("[1 Another boat] came. [1 It] sank.", "The other boat sank."),
        ("[1 Each pilot] took [1 her] seat.", "took the pilot's seat."),
        ("I met [1 King of the Islands]. [1 He] bowed.", "The King of the Islands bowed."),
        ("I met [1 Queen of the Islands] and [1 her] son.", "the Queen of the Islands' son."),
        ("We paid [1 pilots who flew at night]. [1 They] left.", "The pilots left."),
        ("We paid [1 pilots, who fly,] and [1 they] left.", "and pilots left."),
        ("I own a [1 copper] pot. [1 The copper] is thin, and [1 it] dents.", "the copper dents."),
        ("I have [1 a pen and a knife]. Take [1 them].", "Take the pen and the knife."),
        ("[1 Both Ines and Omar] came in [1 their] van.", "in Ines and Omar's van."),
        ("I saw [1 one of the men]. [1 He] ran.", "One of the men ran."),
        ("I read [1 A Study in Scarlet] and liked [1 it].", "liked A Study in Scarlet."),
        ("[1 A Frenchman] came. We saw [1 him].", "We saw the Frenchman."),
    ],
    "capitals": [
        ("[1 Students] came. We fed [1 them].", "We fed students."),
        ("[1 Danes] came. We fed [1 them], as we like Danes.", "We fed Danes, as we like Danes."),
        ("How to Mend [1 Sails]\n\nWash [1 the sails] and dry [1 them].", "dry the sails."),
        ("[1 Cold soup] is dull; [1 it] needs salt.", "; cold soup needs salt."),
        ("We drove [1 people] out. We took [1 their] homes.", "people's homes."),
        ("[1 Norvel] grew. We sold [1 it].", "We sold Norvel."),
        ("[1 Mark and Ada] came. We mark [1 them].", "We mark Mark and Ada."),
        ("We saw [1 The Hague] and liked [1 it].", "liked The Hague."),
        ("We use [1 eBay]. [1 It] works.", "eBay works."),
        ("[1 The van] died. SELL [1 IT] NOW", "SELL THE VAN NOW"),
        ("[1 The king] came, and we praised [1 Him].", "we praised the king."),
        ("[1 The van] died. Omar said, “[1 It] is old.”", "“The van is old.”"),
    ],
    "contractions": [
        ("I read [1 a report]. [1 It]'s long.", "I read a report. The report is long."),
        ("I read [1 a report]. [1 It’s] not long.", "The report is not long."),
        ("I read [1 a report]. [1 It]'s already been sent.", "The report has already been sent."),
        ("[1 Ines] won. [1 She]'s sold the van.", "Ines has sold the van."),
        ("[1 Ines] won. [1 She]'s loved by all.", "Ines is loved by all."),
        ("[1 The owners] met. [1 They]'re late.", "The owners are late."),
        ("[1 The owners] met. [1 They]'ve left.", "The owners have left."),
        ("[1 Omar] rang. [1 He]'ll come.", "Omar will come."),
        ("[1 Omar] rang. [1 He]'d never seen snow.", "Omar had never seen snow."),
        ("[1 Omar] rang. [1 He]'d like tea.", "Omar would like tea."),
        ("[1 The keys] fell. Get [1 'em].", "Get the keys."),
        ("I like [1 the lake]. We swim [1 here].", None),
    ],
    "agreement": [
        ("[1 A student] rang. [1 They] are late.", "The student is late."),
        ("[1 A student] rang. [1 They]'re late.", "The student is late."),
        ("[1 Norvel] grew. [1 They] still don't pay.", "Norvel still doesn't pay."),
        ("[1 Norvel] grew. [1 They] hired us.", "Norvel hired us."),
        ("[1 Norvel] grew. Why are [1 they] late?", None),
        ("[1 Norvel] grew. [1 They] are late and still have no van.", None),
        ("[1 Norvel] grew. [1 They]'re late, but don't care.", None),
        ("[1 The team] won. [1 They] were glad, weren't [1 they]?", None),
        ("[1 The team] won. [1 They] all are glad.", None),
        ("[1 Norvel] grew. [1 They] are late. We wait and are cold.", "Norvel is late. We wait and are cold."),
        ("[1 The police] came. [1 They] are here.", "The police are here."),
        ("I lost [1 the keys]. [1 It] is sad.", None),
    ],
    "no room for a noun": [
        ("[1 Omar] blamed [1 himself].", None),
        ("[1 Ines] came. [1 She herself] drove.", "Ines herself drove."),
        ("[1 Ines] lives on [1 her] own.", None),
        ("[1 The van] is old, isn't [1 it]?", None),
        ("[1 The van] is old. Is [1 it]?", None),
        ("[1 The van] is old. Where is [1 it]?", "Where is the van?"),
        ("[1 A pilot] knows [1 his] or [1 her] plane.", None),
        ("[1 The queen] came, and [1 Her] Majesty sat.", None),
        ("[1 It] is [1 a report].", None),
        ("[1 The goats] came. We fed [1 them] all.", None),
        ("[1 The goats] came. We gave [1 them] all the hay.", "We gave the goats all the hay."),
        ("Is [1 Osei] in? [1 It]'s Osei, I think.", None),
        ("[1 Ines] took the dog with [1 her].", None),
        ("[1 Omar] shut the gate behind [1 him] and looked about [1 him].", None),
        ("[1 Ines] took the van and we rode with [1 her].", "we rode with Ines."),
        ("[1 It] is odd that [1 the van] died.", None),
    ],
    "nothing to name it by": [
        ("[1 She] left. [1 Her] coat stayed.", None),
        ("[1 This] is odd, but I like [1 it].", None),
        ("[1 Everyone] took [1 their] seat.", None),
        ("[1 No pilot] left [1 his] seat.", None),
        ("[1 Many] lost [1 their] homes.", None),
        ("Sales [1 grew]. [1 It] was news.", None),
        ("Omar [1 cut] the grass. I saw [1 it].", None),
        ("[1 It] would be odd [1 for Omar to sell].", None),
        ("[1 That the van died] is sad. I regret [1 it].", None),
        ("I know [1 why the van died]. Omar explained [1 it].", None),
        ("I truly [1 promise] that I will come. Note [1 it].", None),
        ("I ought to [1 tidy up], but I hate [1 it].", None),
        ("[1 We sold the van]. [1 It] was a mistake.", None),
    ],
    "coordinations": [
        ("[1 [2 Ines] and [3 Omar]] rowed. [1 They] won.", "Ines and Omar rowed. Ines and Omar won."),
        ("[1 Ines, Omar and Ada] rowed. [1 They]'re wet.", "Ines, Omar and Ada are wet."),
        ("[2 Ines] came. [1 [2 She] and Omar] rowed. [1 They] won.", "Ines and Omar rowed. Ines and Omar won."),
    ],
    "the core of a mention": [
        ("[1 Norvel, a unit of Kestrel,] grew. [1 It] hired.", "grew. Norvel hired."),
        ("[1 Ines, a poet and painter,] came. [1 She] sat.", ". Ines sat."),
        ("[1 Norvel (a unit of Kestrel)] grew. [1 It] hired.", ". Norvel hired."),
        ("[1 The man who lost [1 his] hat] left.", "The man who lost the man's hat left."),
        ("[1 The van she sold] died. [1 It] was old.", "The van was old."),
        ("I read [1 a report published in May]. [1 It] was long.", "The report was long."),
        ("We saw [1 riders weaving among the trees]. [1 They] left.", "The riders left."),
        ("He signed [1 a law formally ending the war]. [1 It] held.", "The law held."),
        ("[1 A tall, thin man in a hat] came. [1 He] sat.", "The tall, thin man sat."),
        ("Omar is [1 a guest only in name], and [1 he] pays.", "and the guest pays."),
        ("I met [1 those who row to the island]. [1 They] sang.", "Those who row to the island sang."),
        ("[1 The Centre for Rowing] shut. [1 It] was old.", "The Centre for Rowing was old."),
        ("[1 The Lyon – Turin Railway] shut. [1 It] was old.", "The Lyon – Turin Railway was old."),
        ("[1 The old\r\n  van] died. [1 It] sank.", "died. The old van sank."),
        ("We like [1 the “Ark,”] and [1 its] bar.", "and the Ark's bar."),
        ("[1 Norvel Inc.] grew. We sold [1 it].", "We sold Norvel Inc."),
        ("We chose [1 C#] as [1 it] is fast.", "as C# is fast."),
    ],
    "the name that a person would use": [
        ("[1 Denmark] is small. [1 The Kingdom of Denmark] has isles. [1 Denmark] voted, and [1 it] left.", "and Denmark left."),
        ("[1 Finance Minister Dana Okafor] spoke. [1 Okafor] said [1 she] would cut [1 her] budget.", "said Okafor would cut Okafor's budget."),
        ("[1 Finance Minister Dana Okafor] spoke. [1 She] left.", ". Dana Okafor left."),
        ("We met [1 the poet Ines Lind]. [1 She] left.", ". Ines Lind left."),
        ("We read [1 de Gaulle] and liked [1 him].", "liked de Gaulle."),
        ("We met [1 the painter van Gogh]. [1 He] left.", ". Van Gogh left."),
        ("[1 The old van] is fine. [1 She] runs.", ". The old van runs."),
        ("[1 Newly elected mayor] says [1 she] will go.", "says the newly elected mayor will go."),
        ("[1 President Okafor] spoke. [1 She] left.", ". President Okafor left."),
        ("[1 The wife of President Lind] spoke. [1 She] left.", ". The wife of President Lind left."),
        ("[1 Ines Lind] met Omar Lind. [1 Lind] sat. [1 Lind] ate. [1 She] left.", ". Ines Lind left."),
        ("[1 Paul] Lind Jr. sat. [1 Lind] ate. [1 He] left.", ". Lind left."),
        ("[1 The biggest supplier, Norvel Gas,] said [1 it] would close.", "said Norvel Gas would close."),
        ("[1 DAISY MILLER]\n\n[1 Daisy Miller] came. [1 She] sat.", ". Daisy Miller sat."),
        ("[1 Man] held in Lyon\n\nPolice say [1 he] ran.", None),
        ('Norvel ([1 the "Company"]) grew. [1 It] hired.', ". The Company hired."),
        ("Omar lost a son and [1 8-year-old daughter]. [1 She] was ill.", ". The 8-year-old daughter was ill."),
        ("[1 Both pilots] took [1 their] seats.", "took the pilots' seats."),
    ],
    "a name is whole, and nothing more": [
        ("[1 Doctors, nurses and porters] struck. [1 They] want pay.", ". Doctors, nurses and porters want pay."),
        ("[1 Doctors], nurses and porters struck. [1 They] want pay.", None),
        ("[1 Ruiz, Rao & Co.] grew. [1 It] hired.", ". Ruiz, Rao & Co. hired."),
        ("[1 Ruiz], Rao & Co. grew. [1 It] hired.", None),
        ("[1 Macy's] cut jobs. [1 It] blamed weak sales.", ". Macy's blamed weak sales."),
        ("[1 Norvel's] profits fell. [1 It] blamed weak sales.", ". Norvel blamed weak sales."),
        ("[1 The Lyon – Turin Railway in Savoy] shut. [1 It] was old.", ". The Lyon – Turin Railway in Savoy was old."),
        ("It was designed by [1 Teo Banda].[2] [1 He] died.", "[2] Teo Banda died."),
        ("Ines has [1 a puppy].she walks [1 it]", "walks the puppy"),
        ("We saw [1 the tower made entirely from ice] and climbed [1 it].", None),
        ("[1 Orbit: The Return] is a game. [1 It] sold well.", ". Orbit: The Return sold well."),
        ("We have [1 one rule: no dogs]. [1 It] holds.", ". The rule holds."),
        ("We built [1 the belief - net] . [1 It] works .", None),
        ("[1 Omar - a pilot -] came. [1 He] sat.", ". Omar sat."),
        ("[1 News\n\nThe van] died. [1 It] was old.", None),
    ],
    "a heading's capitals make no name": [
        ("[1 Third Party] Access\n\nA party may ask. Ask [1 these parties] for [1 their] terms.", "for these parties' terms."),
        ("Sign [1 this Lease].\n\n8.7 Changes; [1 Complete Lease].\n\nWe may end [1 it].", "end this Lease."),
        ("[1 Norvel] Cuts Jobs\n\n[1 It] blamed sales.", "Norvel blamed sales."),
        ("A Talk With [1 Ada Baker]\n\n[1 She] is a baker.", "Ada Baker is a baker."),
    ],
    "each has their own": [
        ("[1 All programmers] test [1 their] code.", None),
        ("We film [1 people] without [1 their] consent.", None),
        ("[1 Norvel customers] say [1 they] ring [1 their] agent.", "ring their agent."),
        ("[1 People in Lyon] keep birds in [1 their] homes.", None),
        ("[1 People] err. Then [1 they] hide [1 their] errors.", "Then people hide their errors."),
        ("[1 Omar's aunts] sold [1 their] van.", "sold Omar's aunts' van."),
        ("[1 Workers] struck. [1 Their] pay is low.", "Workers' pay is low."),
    ],
    "verbs and quantities are no names": [
        ("They [1 argue] a lot. [1 It] is tiring.", None),
        ("[1 Start] early. [1 It] helps.", None),
        ("You can [1 tie the straps]. [1 It] helps.", None),
        ("[1 Tens of thousands of people] left [1 their] homes.", None),
        ("[1 Nearly all senators] said [1 they] would vote.", None),
        ("It has [1 roughly 20 officers]. [1 They] teach.", None),
        ("[1 The second] is that [1 it] leaks.", None),
        ("I took [1 a bag] and put [1 them] in.", None),
    ],
    "words that only look like pronouns": [
        ("[1 Ravi Rao] ([1 he]/[1 him]) teaches.", None),
        ("[1 Ravi Rao] ([1 he] / [1 they]) teaches.", None),
        ("[1 Ines Lind] ([1 she], [1 her]) teaches.", None),
        ("[1 Coach] [1 He] praised the team.", None),
        ("[1 Omar] sat. [1 He] Jiankui spoke.", None),
        ("[1 Omar] met Dr. [1 He] today.", None),
        ("[1 The band] played Let [1 It] Be.", None),
        ("[1 The van] is called “[1 it]” here.", None),
        ("[1 The van] sold. The cred-\n[1 it] was cheap.", None),
        ("[1 The van] sold. The cred-\r\n  [1 it] was cheap.", None),
        ("[1 Omar] is a [1 he]-\nro.", None),
        ("[1 The van] died -\n[1 it] was old.", "-\nthe van was old."),
        ("[1 The club] changed [1 it]'s name.", None),
        ("[1 The club] grew. [1 It]'s name is new.", None),
        ("[1 The owners] sat in [1 they]'re van.", None),
        ("[1 The club] grew, and [1 its] too big.", None),
        ("[1 The club] grew, and I think [1 it]'s big.", "I think the club is big."),
        ("[1 Marta] read the letter. It made [1 her] smile.", None),
        ("[1 Marta] came. We heard [1 her] sigh.", None),
        ("[1 Marta] made [1 her] debut.", "made Marta's debut."),
        ("[1 Omar] sat. For [1 his] part, Ada stood.", None),
        ("[1 Teo] told us that he was at the shop with all of them. “Yo fui y [1 he] comprado pan.”", None),
    ],
    "what does not say who": [
        ("[1 Ines Lind] is a judge. [1 A native of Lyon], she rows. [1 She] left.", ". Ines Lind left."),
        ("As [1 nurses], [1 they] knew.", None),
        ("Ines Berg-[1 Lind] sat. [1 She] left.", None),
        ("You can [1 fold them neatly]. [1 It] helps.", None),
        ("[1 Three of the pilots] lost [1 their] bags.", None),
        ("If [1 a school or employer] pays, [1 they] own it.", None),
        ("If [1 a school or employer] pays, [1 they] are liable.", "the school or employer is liable."),
        ("Feed [1 cats or dogs] when [1 they] are hungry.", "when cats or dogs are hungry."),
        ("We use [1 a certain metal], as [1 it] is light.", "as the metal is light."),
        ("This is [1 the “Agreement”]. Read [1 it].", "Read the Agreement."),
        ("[1 The council] said [1 it] is expected the lake will rise.", None),
        ("[1 The council] said [1 it] was not clear whether Ada knew.", None),
        ("[1 The council] said [1 it] is expected to vote.", "the council is expected to vote."),
    ],
    "speech": [
        ("[1 The van] is red, so [1 it]'s, [1 it]'s nice.", None),
        ("[1 Omar] came and [1 he] [1 he] sat.", None),
        ("[1 The van] is red. Buy [1 it], [1 it] is cheap.", "Buy the van, the van is cheap."),
        ("I like [1 vans] , as [1 they] 're big .", None),
        ("I like [1 the the van]. Buy [1 it].", None),
        ("So [1 these batteries] [1 they] last for years.", None),
        ("We gave [1 Omar] [1 his] hat.", "gave Omar Omar's hat."),
        ("[1 Juan] dijo: [1 he] terminado.", None),
    ],
    "everything else is kept": [
        ("I read [1 Lind]. I read [1 Osei].", None),
        ("[1 Ines] said, “[1 I] know [1 my] van.”", None),
        ("{user} met [1 Ines]. <sep> [1 She] waved.", "{user} met Ines. <sep> Ines waved."),
        (" [1 Ines]\tsat.\r\n\r\n[1 She]\u00a0 rose \\1. ", " Ines\tsat.\r\n\r\nInes\u00a0 rose \\1. "),
    ],
}  # fmt: skip
CASES = [pytest.param(*case, id=kind) for kind, cases in KINDS.items() for case in cases]


@pytest.mark.parametrize("pipeline", ["blank", "tagging"])
@pytest.mark.parametrize(("markup", "ending"), CASES)
def test_grammar(request, marked, pipeline, markup, ending):
    doc = marked(markup, request.getfixturevalue(pipeline))
    text = CorefView(doc).resolve().text
    assert text.endswith(ending) if ending else text == doc.text, text


@pytest.mark.parametrize(
    "markup",
    [
        "[1 Yo] fui al mercado y [1 he] hablado con ella.",
        "[1 Marta] llegó ayer. Hoy [1 he] visto el mar.",
        "[1 Marta] ist nicht da, sie läuft hin und [1 her].",
        "Мы знаем, что [1 Marta] сказала [1 it] вчера.",
    ],
)
@pytest.mark.parametrize("brackets", [False, True])
def test_another_language_is_left_with_a_warning(marked, markup, brackets):
    with pytest.warns(UserWarning, match="not in the pipeline's language, 'en'") as caught:
        assert not CorefView(marked(markup)).resolve(brackets=brackets).edits
    assert caught[0].filename == __file__


def test_foreign_names_do_not_make_a_text_foreign(resolve):
    text = resolve("[1 Teo] left Los Angeles. [1 He] met Juan de la Cruz, José and Zoë.")
    assert ". Teo met" in text


def test_a_heading_does_not_name_the_cluster(marked):
    doc = marked("[1 DAISY MILLER]\n\n[1 Daisy Miller] came. [1 She] sat.")
    assert CorefView(doc).clusters[0].name == "Daisy Miller"


def test_an_ambiguous_contraction_stays_contracted(resolve):
    assert resolve("[1 Omar] rang. [1 He]'d come.").endswith("Omar'd come.")


def test_a_tag_lets_any_verb_agree(resolve, tagging):
    markup = "[1 The firm] grew. [1 They] carry freight."
    assert resolve(markup).endswith("They carry freight.")
    assert resolve(markup, tagging).endswith("The firm carries freight.")


def test_a_parse_finds_a_clause_that_has_no_function_word(blank):
    words = ["The", "van", "Omar", "drives", "died", "as", "it", "turned"]
    deps = ["det", "nsubj", "nsubj", "relcl", "ROOT", "mark", "nsubj", "advcl"]
    doc = Doc(blank.vocab, words=words, heads=[1, 4, 3, 1, 4, 7, 7, 4], deps=deps)
    doc.spans["coref_clusters_1"] = [doc[0:4], doc[6:7]]
    assert CorefView(doc).resolve().text.endswith("died as the van turned ")


@pytest.mark.parametrize(("tag", "name"), [("PRP", "Ines"), ("PRP$", "Ines's")])
def test_a_tag_decides_her(marked, tag, name):
    doc = marked("[1 Ines] hid. I saw [1 her] duck.")
    doc[5].tag_ = tag
    assert CorefView(doc).resolve().text == f"Ines hid. I saw {name} duck."


def test_a_contraction_that_is_one_token(blank):
    doc = Doc(blank.vocab, words=["Ines", "says", "she's", "late"])
    doc.spans["coref_clusters_1"] = [doc[0:1], doc[2:3]]
    assert CorefView(doc).resolve().text == "Ines says Ines is late "


def test_tokens_whose_edges_the_tokenizer_left_unset(resolve):
    """spaCy splits "—it's" in a second pass. Walking the tree from such a token kills Python."""
    assert resolve("[1 Norvel] grew. [1 They]—it's odd—pay.").endswith("They—it's odd—pay.")


def test_an_empty_span_names_nothing(blank):
    doc = blank("Ines came. She sat. He left.")
    doc.spans["coref_clusters_1"] = [doc[0:0], doc[0:1], doc[3:4]]
    doc.spans["coref_clusters_2"] = [doc[2:2], doc[6:7]]
    assert CorefView(doc).resolve().text == "Ines came. Ines sat. He left."
