import contextlib
import pickle
import zipfile
from io import BytesIO, StringIO

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from compute.checks import looks_like_array
from compute.checks.limits import MAX_BYTES
from compute.checks.reading import read
from compute.checks.verdict import UnreadableError

TABLE = [[0.5, -1.25, 3], [1234.5, 0.002, -6]]
COLUMN = [21.62, 10.84, 7.05]
quick = settings(derandomize=True, deadline=None, database=None, max_examples=80)


def values(text, name=""):
    (sent,) = read(name, text.encode())
    return sent.values.tolist()


def refusal(data, name=""):
    with pytest.raises(UnreadableError) as error:
        read(name, data.encode() if isinstance(data, str) else data)
    return str(error.value)


@pytest.mark.parametrize(
    "text",
    [
        "0.5,-1.25,3\n1234.5,0.002,-6\n",
        "# my table\n5.0e-01 -1.25e+00 3.0e+00\n1.2345e+03 2.0e-03 -6.0e+00\n",
        "0.5, -1.25, 3,\n1234.5, 0.002, -6,\n",
        "0.5\t-1.25\t3\r1234.5\t0.002\t-6",
        ",0,1,2\n0,0.5,-1.25,3\n1,1234.5,0.002,-6\n",
        "Unnamed: 0,a,b,c\n0,0.5,-1.25,3\n1,1234.5,0.002,-6\n",
        ",0,1,2\npc1,0.5,-1.25,3\npc2,1234.5,0.002,-6\n",
        "\ufeffResults [2027];;\r\n;;\r\na;b;c\r\n0,5;-1,25;3;\r\n\r\n1.234,5;0,002;-6;\r\n;;\r\n",
        'sep=,\n"0,5","-1,25","3"\n"1234,5","0,002","-6"\n',
        'Week 2, 14 March\n0.5,-1.25,3\n"1,234.5",0.002,-6\n',
        "a,b,c,note\n０．５,-1.25,3,\n1234.5,0.002,-6,checked\n",
        ",,,\n,0.5,-1.25,3\n,1234.5,0.002,-6\n",
        "0,5 −1,25 3\n1234,5 0,002 −6\n",
        "        0      1  2\n0     0.5 -1.250  3\n1  1234.5  0.002 -6\n\n[2 rows x 3 columns]",
    ],
)
def test_a_table_is_read_however_it_was_saved(text):
    assert values(text, "result.CSV") == TABLE


@pytest.mark.parametrize(
    "text",
    [
        "21.62\n10.84\n7.05",
        "21.62 10.84 7.05",
        "eigenvalue\n21,62\n10,84\n7,05\n",
        ",0\n0,21.62\n1,10.84\n2,7.05\n",
        "k,mse\n1,21.62\n5,10.84\n10,7.05\n",
        "0    21.62\n1    10.84\n2     7.05\nName: x, dtype: float64",
        "[21.62 10.84\n  7.05]",
        "[np.float64(21.62), np.float64(10.84), np.float32(7.05)]",
        "In [3]: w[:3]\nOut[3]: array([21.62, 10.84,  7.05], dtype=float32)",
        "torch.Size([3])\ntensor([21.6200, 10.8400,  7.0500], grad_fn=<SliceBackward0>)",
        "```\n[[21.62]\n [10.84]\n [ 7.05]]\n```",
    ],
)
def test_a_list_is_read_however_it_was_printed(text):
    assert values(text) == COLUMN


@pytest.mark.parametrize(
    "text",
    [
        "[[0.5 –1.25 3.]\n [1.2345e+03 2.e−03 —6.]]",
        "[array([0.5, -1.25, 3.], dtype=float32), array([1234.5, 0.002, -6.], dtype=float32)]",
        "[(0.5, -1.25, 3), (1234.5, 0.002, -6)]",
    ],
)
def test_nested_output_keeps_its_rows(text):
    assert values(text) == TABLE


def test_headings_put_x_before_y():
    assert values("Y,X\n1.5,2\n3,4") == [[2, 1.5], [4, 3]]


def test_a_label_names_a_pasted_array():
    sent = read("", b"mean = array([1, 2])\n{'eigenvalues': [3, 4]}")
    assert [array.name for array in sent] == ["mean", "eigenvalues"]


def test_a_first_row_that_counts_is_kept_and_also_offered_as_a_header():
    (sent,) = read("t.csv", b"0,1,2\n0,1,5\n3,4,9\n")
    assert sent.values.shape == (3, 3)
    assert [table.tolist() for table in sent.unlabelled] == [[[0, 1, 5], [3, 4, 9]]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[1 2 3 ... 7 8 9]", "slice"),
        ("array([1, 2, …, 9], shape=(2007,))", "slice"),
        ("0  9\n1  6\n..  ..\n9  1", "slice"),
        ("[[1 2]\n [3 4", "never closes"),
        ("2 3]\n [4 5 6]]", "never opened"),
        ("[[1 2] [3]]", "differ in length"),
        ("[1.+0.j 2.+0.j]", "complex"),
        ("(1+0j)\n(2+0j)", "complex"),
        ("[1. nan]", "NaN in 1 of 2 places, first at [1]"),
        ("1\ninf", "infinite"),
        ("[0,5 0,25]", "decimal marks or separators"),
        ("21,62\n10,84", "decimal comma"),
        ("1,234;2,345\n3,456;4,567", "decimals or thousands"),
        ("1,2,3\n4,,6", "Line 2 has an empty cell"),
        ("1,2,3\n4,5", "Line 2 has 2 values"),
        ("1.5,oops,3\n4,5,6", "Line 1 has “oops”"),
        ("x,y\nn/a,2.5\n4.5,5\n6,7", "Line 2 has “n/a”"),
        ("#VALUE!\n2.5\n4.5", "Line 1"),
        ("7.5,8\n3,4,5\n6,7,8", "Line 1 has 2 values"),
        ('label\n4\n""\n5', "Line 3 has an empty cell"),
        ("1.5\n2.5\n#DIV/0!", "Line 3"),
        ("[" * 50 + "1" + "]" * 50, "nested"),
        ("[1] " * 9, "more than 8"),
        ("did week two", "no rows of numbers"),
        (" \n", "empty"),
    ],
)
def test_doubtful_text_is_refused_with_its_cause(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.array([{}, 1], dtype=object), "pickled"),
        (np.array([1j]), "complex"),
        (np.array(["7"]), "text"),
        (np.zeros(2, "i4,f8"), "named fields"),
        (np.zeros((0, 3)), "empty"),
    ],
)
def test_arrays_of_anything_but_real_numbers_are_refused(array, cause, saved):
    assert cause in refusal(saved(array), "a.npy")
    assert cause in refusal(saved(a=array), "a.npz")


def test_a_declared_shape_is_checked_before_loading():
    file = BytesIO()
    header = {"descr": "<f8", "fortran_order": False, "shape": (10**6, 10**6)}
    np.lib.format.write_array_header_1_0(file, header)
    assert "too large" in refusal(file.getvalue(), "a.npy")


def test_unpacked_size_is_checked_before_unpacking():
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("a.npy", bytes(33 * 2**20))
    assert "unpacks to more than 32 MiB" in refusal(file.getvalue(), "a.npz")


def test_other_files_are_refused_with_their_cause(saved):
    assert "10 MiB" in refusal(bytes(MAX_BYTES + 1), "a.npy")
    assert "lines at most" in refusal("1\n" * 30_000)
    assert "numbers at most" in refusal("1," * 700_000)
    assert "cut short" in refusal(saved(np.arange(99))[:-9], "a.npy")
    assert "cut short" in refusal(saved(a=np.arange(99))[:-30], "a.npz")
    assert "not a NumPy file" in refusal(pickle.dumps([1]), "a.npy")
    assert "“.xlsx”" in refusal(b"PK", "a.xlsx")
    assert "UTF-8" in refusal("1\t2".encode("utf-16"), "a.txt")


@quick
@given(
    arrays(float, array_shapes(max_dims=2, min_side=2), elements=st.floats(-1e9, 1e9, width=32)),
    st.sampled_from([str, repr, lambda array: repr(array.tolist()), " ", ",", "\t", ";"]),
)
def test_whatever_numpy_writes_comes_back_within_its_rounding(array, form):
    text = StringIO()
    text.write(form(array)) if callable(form) else np.savetxt(text, array, delimiter=form)
    (sent,) = read("", text.getvalue().encode())
    assert sent.values.shape == array.shape
    tolerance = sent.precision.rounding(sent.values) + 1e-11 * np.abs(array)
    assert (np.abs(sent.values - array) <= tolerance).all()


PIECES = [
    *'[](),;\t\n "-.e0159#|',
    "array(",
    "dtype: ",
    "nan",
    "...",
    "k",
    "0,1",
    "✅",
    "²",
    "1e999",
]


@settings(quick, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_finite_numbers_or_a_plain_refusal(text):
    try:
        assert all(np.isfinite(sent.values).all() for sent in read("", text.encode()))
    except UnreadableError as error:
        assert "✅" not in str(error)  # noqa: PT017


@quick
@given(zipped=st.booleans(), damage=st.dictionaries(st.integers(0, 150), st.integers(0, 255)))
def test_a_damaged_file_never_crashes_the_reader(saved, zipped, damage):
    data = bytearray(saved(a=np.arange(4.0)) if zipped else saved(np.arange(4.0)))
    for place, byte in damage.items():
        data[-place if zipped else place] = byte
    with contextlib.suppress(UnreadableError):
        assert all(np.isfinite(sent.values).all() for sent in read("a.npy", bytes(data)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[ 0.866 −0.5  ]\n [ 0.5    0.866]]", True),
        ("array([9, 6, 3, ..., 4, 0, 1], shape=(2007,))", True),
        ("eigenvalues: [np.float64(21.6), np.float64(10.8)]", True),
        ("21.6\n10.8\n7.9\n6.7", True),
        ("read refs [1, 2] and did 3 exercises", False),
        ("tried k = 1, 5, 10, 25 and it got better", False),
        ("2027-03-01 19:10", False),
        ("[1]", False),
        ("45", False),
    ],
)
def test_printed_arrays_are_told_from_notes(text, expected):
    assert looks_like_array(text) is expected
