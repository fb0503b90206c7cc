from ambitree.cli import main

main()
