from medparity.cli.main import main

main()
