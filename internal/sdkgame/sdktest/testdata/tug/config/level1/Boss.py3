while True:
    input()
    print("PULL 1")
