from django import forms

from factcheck.articles.intake import Submission
from factcheck.claims.forms import as_typed, number_field, text_box
from factcheck.evidence.forms import FilesField, date_field


class ArticleForm(forms.Form):
    text = forms.CharField(
        label="Article, transcript or chatbot answer", required=False, strip=False, widget=text_box(11, autofocus=True)
    )
    file = forms.FileField(label="Or a file: Word, PDF, HTML, Markdown, subtitles or text", required=False)
    link = forms.CharField(label="Or a link", required=False)
    title = forms.CharField(label="Title", required=False)
    date = date_field("Written on")
    source_text = forms.CharField(label="Source text", required=False, widget=text_box(8))
    source_files = FilesField(label="Source files", required=False)
    source_links = forms.CharField(label="Source links, one a line", required=False, widget=text_box(2))

    @property
    def submission(self) -> Submission:
        given = as_typed(self.cleaned_data)
        pasted = given.pop("source_text")
        return Submission(
            **{**given, "source_texts": [pasted] if pasted else [], "source_links": given["source_links"].split()}
        )


class SelectionForm(forms.Form):
    start = number_field()
    end = number_field()


class MarkForm(SelectionForm):
    wording = forms.CharField(required=False)
