import pytest

from larp.base.text_files import decode


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le"])
def test_letters_that_first_come_late_in_a_long_file_are_read(encoding):
    text = "Ada,12,plain words\n" * 40_001 + "Zoë Müller,7,déjà vu à la fête\n" * 3
    assert decode(text.encode(encoding))[0] == text
