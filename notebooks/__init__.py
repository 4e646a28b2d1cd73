"""The word search course. Each lesson is a notebook, a module of exercises and a file of texts."""

from wordsearch_lib.course.subject import WORD_SEARCH

SUBJECT = WORD_SEARCH
