"""Writes a fuzz target's starting inputs and dictionary, from the themes and docs. Arguments: TARGET FOLDER."""

import io
import itertools
import random
import re
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
THEMES = {path.stem: path.read_text() for path in sorted(ROOT.glob("kiosk/themes/*.yaml"))}
DOCS = "\n".join(path.read_text() for path in sorted(ROOT.glob("docs/**/*.md")))
NUMBERS = ["0", "-1", "1e-300", "1e308", "1e18", "2147483648", "9223372036854775807", "65536", "nan", ".inf", "50%"]
# What some types of layer need in order to draw anything.
CONTENTS = {
    "gradient": "colors: [red, blue], ",
    "shape": "path: M5 5Q50 0 40 30Z, strokeColor: red, ",
    "text": "text: Wäg jé, ",
    "replicator": "instanceCount: 3, sublayers: [{backgroundColor: red}], ",
    "stack": "sublayers: [{type: spinner}, {type: bar}], ",
    "sparkline": "samples: [1, 3, 2], ",
    "log": "lines: [a, b], ",
    "qrCode": "text: a, ",
}


def reference(*pages: str) -> str:
    return "".join((ROOT / "docs/reference" / page).read_text() for page in pages)


def quoted_in(*pages: str) -> list[str]:
    """Return what the pages set as code within their text."""
    return re.findall(r"`([^`\n]+)`", reference(*pages))


def assignments(theme: str) -> list[str]:
    declarations = re.findall(r"^values:\n((?:[ #].*\n|\n)+)", theme, re.MULTILINE)
    names = re.findall(r"^  (\w+):", "".join(declarations), re.MULTILINE)
    return [f"{name}={value}" for name in names for value in ("0.6", "failed", "#fc0", '"Wäg\\n\\u05d0 1"')]


def extreme_scenes() -> list[str]:
    """Return small scenes that give each key in the reference's tables of layers and animations extreme numbers."""
    scenes = []
    for section in re.split(r"\n#+ ", reference("scenes.md", "widgets.md")):
        if section.startswith("Animations"):
            start = "backgroundColor: red, animations: [{keyPath: scale, from: 0, to: 2, "
        elif section.startswith("Every layer"):
            start = "backgroundColor: red, shadowOpacity: 1, "
        elif heading := re.match(r"`(\w+)`", section):
            start = f"type: {heading[1]}, " + CONTENTS.get(heading[1], "")
        else:
            continue
        for names, kind in re.findall(r"^\| (`.*?) \| (.*?) \|", section, re.MULTILINE):
            for key, number in itertools.product(
                re.findall(r"`(\w+)`", names), ("0", "1e-300", "3e9", "-1e308", "1e308")
            ):
                value = f"[{number}, {number}]" if re.search(r"point|size|list|\[", kind) else number
                end = "}]}" if "animations" in start else "}"
                scenes.append(f"sublayers:\n- {{frame: [5, 5, 60, 40], {start}{key}: {value}{end}\n")
    return scenes


def animations() -> list[str]:
    """Return the docs' Lottie file, and one for each list of layers in lottie_seeds.txt."""
    start = (
        '{"v":"5.7.0","fr":30,"ip":0,"op":30,"w":100,"h":100,"slots":{"s":{"p":{"k":[1,1,0]}}},'
        '"assets":[{"id":"c","layers":[{"ty":1,"sw":50,"sh":50,"sc":"#f00","op":20}]}],'
        '"fonts":{"list":[{"fName":"B","fFamily":"B"}]},"chars":[{"ch":"I","fFamily":"B","w":50,'
        '"data":{"shapes":[{"it":[{"ty":"sh","ks":{"k":{"v":[[0,0],[40,0],[0,-90]]}}}]}]}}],"layers":['
    )
    lists = (ROOT / "tools/support/lottie_seeds.txt").read_text().split("\n\n")[1:]
    return [(ROOT / "docs/gallery/ring.json").read_text(), *(start + layers + "]}" for layers in lists)]


def lottie_archive(method: int) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        archive.writestr("manifest.json", '{"animations":[{"id":"a"}]}')
        archive.writestr("a/a.json", animations()[0])
    return packed.getvalue()


def seeds_and_words(target: str) -> tuple[list[str], list[str]]:
    match target:
        case "scene":
            examples = re.findall(r"```yaml\n(.*?)```", DOCS, re.DOTALL)
            examples += [path.read_text() for path in sorted(ROOT.glob("kiosk/examples/*.yaml"))]
            words = quoted_in("scenes.md", "widgets.md", "values.md", "data.md")
            return [*THEMES.values(), *examples, *extreme_scenes()], words + [f"\n  {word}: 1" for word in words]
        case "values":
            lines = [f"{name}\n{line}\n" for name, theme in THEMES.items() for line in assignments(theme)]
            return lines, quoted_in("scenes.md", "values.md")
        case "feed":
            row = '{"id": %d, "name": "a", "kwh": 2.5, "size": 9, "time": "2026-01-05T10:00+01:00", "rows": ["ok"]}'
            lists = ["[" + ",\n".join(row % number for number in range(count)) + "]" for count in (1, 5, 20)]
            streams = [f'{{"price": 2, "car": {{"soc": 1}}, "rows": {a}}}\nshop/rows {b}' for a in lists for b in lists]
            return streams, [*re.findall(r'"\w+": ', streams[0]), "null", "[]", "{}"]
        case "path":
            paths = re.findall(r"\bM ?-?\d[-\d., MLHVCSQTAZmlhvcsqtaz]+", str(THEMES) + DOCS)
            return [*paths, "M9 9h40v9l-5 5c1 2 3 4 5 6s1 2 3 4q9 0 9 9t5 5a20 9 30 1 0 9 9z"], []
        case "color":
            colors = re.findall(r"#[0-9A-Fa-f]{3,8}\b|\b(?:rgb|hsl|hwb)a?\([^)]*\)", str(THEMES) + DOCS)
            return [*colors, "teal", "hsl(20deg 50% 50% / 0.5)"], ["rgb(", "rgba(", "hwb(", "turn", "rad", "none"]
        case "script":
            scripts = [path.read_text() for path in sorted(ROOT.glob("Tests/Themes/*.script"))]
            return [*scripts, "size 64x48\n0 set progress=1\n+10ms rotate 90\n"], quoted_in("testing.md")
        case "svg":
            entries = (ROOT / "Tests/Program/commands/svg_features.txt").read_text().split("\n\n")[1:]
            insides = [entry.partition("\n")[2] for entry in entries]
            words = [*re.findall(r'<[^<>]*>| [\w:-]+="[^"]*"', "".join(insides)), "var(--a)", "--a:", "currentColor"]
            return [f'<svg viewBox="0 0 100 100">{inside}</svg>' for inside in insides], words
        case "lottie" | "json":
            words = re.findall(r'"\w+":(?:\{"k":[^{}]*\},?|"\w*",|\d+,)?', "".join(animations()))
            return [*animations(), '[true, null, -1.5e3, "\\ud83d\\ude00\\n", {"a": []}]'], words
        case "control":
            lines = [f"set {line}\n" for line in assignments(THEMES["retro"])]
            return lines + quoted_in("control.md"), quoted_in("control.md")
        case "plymouth":
            words = ["fsckd:1:50,5:Checking", "fsckd-cancel-msg:Press C"]
            return ["P\0", *(f"{letter}\2{chr(len(word) + 1)}{word}\0" for letter in "UMm" for word in words)], words
        case "psplash":
            return ["MSG Starting\0PROGRESS -50\nQUIT"], quoted_in("boot-protocols.md")
        case "daemon":
            steps = [
                *(f"c{verb}" for verb in ("status json", "screenshot", "reload", "release", "resume", "quit retain")),
                *(f"p{letter}" for letter in "PV$HAa!DrcS*WK"),
                *(f"q{text[0]}\2\1{text[1:]}" for text in ("Mhi", "mhi", "u50", "Creboot", "Ufsckd:1:5:a", "Q\1", "L")),
                *("dset progress=1", "drelease now", "fPROGRESS 5", "kab\x7f\r", "k\x1b", "k\3", "C", "P", "Q", "w"),
            ]
            sessions = ["\n".join(random.Random(seed).choices(steps, k=16)) for seed in range(200)]
            return sessions, [f"\n{step}\n" for step in steps]
        case _:
            return [], []


def main(target: str, folder: Path) -> None:
    texts, words = seeds_and_words(target)
    # The drawing targets read no text, and start from noise.
    seeds = [text.encode() for text in texts] or [random.Random(seed).randbytes(200) for seed in range(50)]
    if target == "lottie":
        seeds += [lottie_archive(zipfile.ZIP_STORED), lottie_archive(zipfile.ZIP_DEFLATED)]
    (folder / "seeds").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (folder / "seeds" / str(number)).write_bytes(seed)
    # libFuzzer takes words of up to 64 bytes.
    entries = sorted({word.encode() for word in words + NUMBERS if len(word.encode()) <= 64})
    (folder / "words").write_text("".join('"\\x' + entry.hex(" ").replace(" ", "\\x") + '"\n' for entry in entries))


main(sys.argv[1], Path(sys.argv[2]))
