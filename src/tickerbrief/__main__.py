from tickerbrief.cli.main import main

main()
