package main

import (
	"fmt"
	"runtime"
	"time"
)

func depth(n int) int {
	if n == 0 {
		return 0
	}
	return depth(n-1) + 1
}

func main() {
	for asked := 0; ; fmt.Println(asked) {
		if _, err := fmt.Scan(&asked); err != nil {
			return
		}
		results := make(chan int)
		for i := 0; i < 4; i++ {
			go func() {
				runtime.LockOSThread()
				time.Sleep(time.Millisecond)
				results <- depth(100000)
			}()
		}
		asked += <-results + <-results + <-results + <-results
		runtime.GC()
	}
}
