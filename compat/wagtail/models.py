from django.db import models
from wagtail import blocks
from wagtail.fields import RichTextField, StreamField
from wagtail.models import Page


class HomePage(Page):
    subpage_types = ["Article"]


class Article(Page):
    template = "home/home_page.html"
    day = models.DateField()
    summary = RichTextField()
    body = StreamField([("quote", blocks.CharBlock()), ("related", blocks.PageChooserBlock())], blank=True)
    content_panels = Page.content_panels + ["day", "summary", "body"]
