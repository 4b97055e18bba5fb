(() => {
// A notebook runs this once for each output, at times before the output is on the page.
// So one set of listeners on the document serves every figure, present or to come.
if (document.documentElement.spacyCorefFiguresAreLive) return;
document.documentElement.spacyCorefFiguresAreLive = true;

{% for part in ["trail", "text_view", "entity_list", "toolbar", "figure", "events"] %}
{% include part + ".js" %}

{% endfor %}
})();
