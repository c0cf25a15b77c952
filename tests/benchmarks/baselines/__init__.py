"""The same work, written with the usual libraries and without Margin's code.

A lab's module has `load(folder)`, and `WEEKS`: functions of that data which return the week's
numbers, under the names that its report gives them, and its pictures.
"""
