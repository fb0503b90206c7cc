"""English Universal Dependencies trees to CCG derivations.

UD hangs function words under content words, and CCG does the reverse. The rules, one module for
each construction, rewrite a tree until every word heads its arguments. `categories` then reads the
admissible supertags off that tree, and the search picks among them.
"""
