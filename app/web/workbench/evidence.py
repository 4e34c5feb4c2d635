"""The classifier's sentences in the interface's language."""

from lexema.classifier.wording import Message, write_number
from lexema.web.i18n import decimal, translation
from lexema.web.workbench.bench import blueprint


@blueprint.app_template_filter()
def translated(message: Message) -> str:
    return message.worded(translation, _number)


def _number(value: float) -> str:
    return decimal(value, places=len(write_number(value).partition(".")[2]))
