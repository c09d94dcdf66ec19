import pytest

TAGS = {"04A1B2C3D4E5F6": "tutankhamun/8a", "04001122334455": "kobolde/crystal/7"}
PLAIN = "uid,piece\n04A1B2C3D4E5F6,tutankhamun/8a\n04001122334455,kobolde/crystal/7\n"


def enrolled(table):
    return {tag["uid"]: tag["piece"] for tag in table.get("/api/tags")["tags"]}


def spelled(uid):
    return PLAIN.replace("04A1B2C3D4E5F6", uid).encode()


FILES = {
    "bom": PLAIN.encode("utf-8-sig"),
    "utf-16 with tabs": PLAIN.replace(",", "\t").encode("utf-16"),
    "crlf": PLAIN.replace("\n", "\r\n").encode(),
    "upper case": PLAIN.upper().encode(),
    "lower case": PLAIN.lower().encode(),
    "semicolons": ("sep=;\n" + PLAIN.replace(",", ";")).encode(),
    "blank rows": PLAIN.replace("\n", "\n,\n\n").encode(),
    "title": ("Our tags, from the box\n\n" + PLAIN).encode(),
    "code page": ("Unsere Plättchen\n" + PLAIN).encode("cp1252"),
    "no heading": PLAIN.partition("\n")[2].encode(),
    "other columns": b"note,Piece,UID\nx,tutankhamun/8a,04A1B2C3D4E5F6\n,kobolde/crystal/7,04001122334455",
    "twice over": (PLAIN * 2).encode(),
    "colons": spelled("04:a1:b2:c3:d4:e5:f6"),
    "spaces": spelled(" 04 A1 B2 C3 D4 E5 F6 "),
    "dashes": spelled("04-A1-B2-C3-D4-E5-F6"),
    "prefix": spelled("0x04A1B2C3D4E5F6"),
    "python list": spelled("\"['0x4', '0xa1', '0xb2', '0xc3', '0xd4', '0xe5', '0xf6']\""),
}


@pytest.mark.parametrize("form", FILES)
def test_tags_as_people_save_them(bare, form):
    assert bare.post("/api/tags.csv", FILES[form]) == {"imported": 2}
    assert enrolled(bare) == TAGS


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (spelled("4.00112E+12"), "Line 2: 4.00112E+12 looks like a decimal number"),
        (spelled("4001122334455"), "decimal number"),
        (spelled("4A1B2C3D4E5F6"), "not a tag's UID"),
        (spelled(""), "Line 2"),
        (spelled("04001122334455"), "Line 3: The tag 04001122334455 is listed as two different pieces"),
        (spelled("08A1B2C3"), "bank card"),
        (PLAIN.replace("8a", "9z").encode(), "is not a piece"),
        (b"name,age\nNorth,5", "headed uid and piece"),
        ("".join(f"04AA{n:010X},tutankhamun/8a\n" for n in range(2001)).encode(), "2000 tags"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_doubtful_file_is_refused_whole(bare, data, cause):
    answer = bare.request("POST", "/api/tags.csv", data)
    assert (answer.status, enrolled(bare)) == (400, {})
    assert cause in answer.json["error"]


def test_an_export_comes_back(bare):
    bare.put("/api/tags/04:a1:b2:c3%20d4:e5:f6", {"piece": "tutankhamun/8a"})
    bare.put("/api/tags/04001122334455", {"piece": "kobolde/crystal/7"})
    exported = bare.request("GET", "/api/tags.csv").data
    for uid in TAGS:
        bare.call("DELETE", f"/api/tags/{uid}")
    assert enrolled(bare) == {}
    bare.post("/api/tags.csv", exported)
    assert enrolled(bare) == TAGS


def test_an_import_names_the_tags_that_it_changes_and_can_be_previewed(bare):
    bare.post("/api/tags.csv", PLAIN.encode())
    other = PLAIN.replace("8a", "6b").encode()
    answer = {
        "imported": 2,
        "changed": [{"uid": "04A1B2C3D4E5F6", "was": "tutankhamun/8a", "piece": "tutankhamun/6b"}],
    }
    assert (bare.post("/api/tags.csv?preview=1", other), enrolled(bare)) == (answer, TAGS)
    assert bare.post("/api/tags.csv", other) == answer
    assert enrolled(bare)["04A1B2C3D4E5F6"] == "tutankhamun/6b"


def test_a_list_that_an_earlier_release_saved_loads_whole_on_a_new_table(bare):
    saved = (
        '"uid","piece"\r\n'
        '"DD:17:38:0A:F8","kobolde/section"\r\n'
        '"04:5A:C1:E2:3B:70:81","tutankhamun/6a"\r\n'
        '"E0:04:01:50:12:34:AB:CD","tutankhamun/6b"\r\n'
        '"88:04:11:22","tutankhamun/8b"\r\n'
        '"81:70:3B:E2:C1:5A:04","tutankhamun/8c"\r\n'
    ).encode("utf-8-sig")
    assert bare.post("/api/tags.csv", saved)["imported"] == 5
    assert bare.request("GET", "/api/tags.csv").data == saved
    faulty = [tag["uid"] for tag in bare.get("/api/tags")["tags"] if "fault" in tag]
    assert faulty == ["81703BE2C15A04", "88041122", "E00401501234ABCD"]


@pytest.mark.parametrize(
    ("uid", "code"),
    [("0x88045ac1", "uid_cascade"), ("584188870935", "uid_as_number"), ("08:A1:B2:C3", "random_tag")],
)
def test_a_row_that_was_added_to_a_saved_list_is_still_checked(bare, uid, code):
    added = bare.request("GET", "/api/tags.csv").data + f"{uid},tutankhamun/8a".encode()
    assert bare.request("POST", "/api/tags.csv", added).json["params"]["cause"]["code"] == code
