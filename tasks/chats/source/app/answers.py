import re

TITLE_LENGTH = 40
FALLBACK = "I am not sure about that. A colleague will write to you within a day."
ANSWERS = [
    ({"return", "refund"}, "You can return anything unused within 30 days."),
    ({"delivery", "parcel", "shipping"}, "Parcels arrive in two to four working days."),
    ({"size", "fit"}, "Each product's page has a size chart, under the photos."),
]


def answer_to(question):
    words = set(re.findall(r"[a-z]+", question.lower()))
    return next((answer for topics, answer in ANSWERS if topics & words), FALLBACK)


def title_for(question):
    title = " ".join(question.split()) or "New conversation"
    return title if len(title) <= TITLE_LENGTH else title[: TITLE_LENGTH - 3] + "..."
