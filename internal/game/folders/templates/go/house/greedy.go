// Greedy takes whichever end is worth more.
package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	input := bufio.NewReader(os.Stdin)
	for {
		var count int
		if _, err := fmt.Fscan(input, &count); err != nil {
			return
		}
		values := make([]int, count)
		for i := range values {
			if _, err := fmt.Fscan(input, &values[i]); err != nil {
				return
			}
		}
		if values[0] >= values[count-1] {
			fmt.Println("LEFT")
		} else {
			fmt.Println("RIGHT")
		}
	}
}
