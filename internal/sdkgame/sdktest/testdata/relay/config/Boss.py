while True:
    print("2")
