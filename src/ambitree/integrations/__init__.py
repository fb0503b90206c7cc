"""ambitree inside other tools. Each module needs its own extra, and nothing else imports it."""
