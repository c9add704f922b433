"""A quiz for Canvas, as a zip in QTI 1.2.

A numeric question in Canvas has one box, so each part of a drill is a question of its
own. The variants of a part make a question group, from which a student gets one.
"""

import io
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ...practice.drills.problem import Drill, spelled
from ...practice.matching import normal
from ...practice.tolerances import in_a_drill
from ..editions import fingerprint
from .variants import Variants, as_html, in_decimals

QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
RESPONSE = "response1"


def qti_files(variants: Variants, seed: int) -> dict[str, bytes]:
    # Canvas replaces a quiz whose name it has seen. Students must not learn the seed.
    name = "drills_" + fingerprint(f"{seed} {list(variants)}")
    documents = {
        "imsmanifest.xml": manifest(name),
        f"{name}/{name}.xml": assessment(variants, name),
    }
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for path, root in documents.items():
            indent(root)
            xml = tostring(root, "UTF-8", xml_declaration=True)
            archive.writestr(ZipInfo(path), xml, ZIP_DEFLATED)
    return {"drills-qti.zip": content.getvalue()}


def add(
    parent: Element, path: str, text: str | None = None, **attributes: str
) -> Element:
    """New elements, each inside the one before. The last one gets the contents."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text
    parent.attrib.update(attributes)
    return parent


def manifest(name: str) -> Element:
    root = Element("manifest", identifier=f"{name}_manifest", xmlns=PACKAGE)
    metadata = add(root, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(root, "organizations")
    resource = add(root, "resources/resource", identifier=name, type="imsqti_xmlv1p2")
    add(resource, "file", href=f"{name}/{name}.xml")
    return root


def assessment(variants: Variants, name: str) -> Element:
    root = Element("questestinterop", xmlns=QTI)
    quiz = add(root, "assessment", ident=name, title="Classification drills")
    groups = add(quiz, "section", ident="root_section")
    for kind, drills in variants.items():
        for letter in drills[0]._lettered:
            ident = f"{name}_{kind}_{letter.strip('()')}"
            title = f"{drills[0]._problem.title} {letter}"
            group = add(groups, "section", ident=ident, title=title)
            selection = add(group, "selection_ordering/selection")
            add(selection, "selection_number", "1")
            add(selection, "selection_extension/points_per_item", "1")
            for number, drill in enumerate(drills, start=1):
                item = add(group, "item", ident=f"{ident}_{number}", title=title)
                fill_item(item, drill, letter)
    return root


def fill_item(item: Element, drill: Drill, letter: str) -> None:
    answer = normal(drill._lettered[letter].answer)
    is_number = not isinstance(answer, str)
    kind = "numerical_question" if is_number else "short_answer_question"
    fields = add(item, "itemmetadata/qtimetadata")
    for label, entry in {"question_type": kind, "points_possible": "1"}.items():
        field = add(fields, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)

    presentation = add(item, "presentation")
    add(presentation, "material/mattext", question(drill, letter), texttype="text/html")
    response = add(presentation, "response_str", ident=RESPONSE, rcardinality="Single")
    box = add(response, "render_fib", fibtype="Decimal" if is_number else "String")
    add(box, "response_label", ident="answer1")

    add_scoring(add(item, "resprocessing"), answer)
    feedback = add(item, "itemfeedback", ident="general_incorrect_fb")
    html = help_after_a_mistake(drill, letter)
    add(feedback, "flow_mat/material/mattext", html, texttype="text/html")


def add_scoring(scoring: Element, answer: float | str) -> None:
    limits = {"maxvalue": "100", "minvalue": "0"}
    add(scoring, "outcomes/decvar", None, varname="SCORE", vartype="Decimal", **limits)
    right = add(scoring, "respcondition", None, **{"continue": "No"})
    condition = add(right, "conditionvar")
    if isinstance(answer, str):
        add(condition, "varequal", answer, respident=RESPONSE)
    else:
        margin = in_a_drill(answer)
        add(condition, "vargte", in_decimals(answer - margin), respident=RESPONSE)
        add(condition, "varlte", in_decimals(answer + margin), respident=RESPONSE)
    add(right, "setvar", "100", action="Set", varname="SCORE")

    wrong = add(scoring, "respcondition", None, **{"continue": "Yes"})
    add(wrong, "conditionvar/other")
    add(
        wrong,
        "displayfeedback",
        feedbacktype="Response",
        linkrefid="general_incorrect_fb",
    )


def question(drill: Drill, letter: str) -> str:
    """A part may refer to the parts before it, so those are shown too."""
    asks = [
        f"{own} {part.ask}" for own, part in drill._lettered.items() if own <= letter
    ]
    request = f"Enter only the answer to {letter}. Keep three decimals of a number."
    return as_html(*drill._problem.given, *asks, request)


def help_after_a_mistake(drill: Drill, letter: str) -> str:
    """Canvas gives full marks for every number that has a message of its own.

    So the known mistakes are listed together, in the message for any wrong answer.
    """
    part = drill._lettered[letter]
    mistakes = [
        f"If you got {spelled(normal(value))}: {message}"
        for message, value in part.mistakes.items()
    ]
    return as_html(*mistakes, *part.working)
