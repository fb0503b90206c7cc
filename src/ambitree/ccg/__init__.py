"""From words to CCG supertags, derivations and dependencies."""
