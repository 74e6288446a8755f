package yard

// scenery is what the map shows beside the stations and their links. It is our own drawing, and has no effect on play.
type scenery struct {
	// River is points that the middle of the Thames passes through, from west to east. It keeps between the stations.
	River [][2]int `json:"river"`
	// Parks are each the stations round one block.
	Parks [][]int `json:"parks"`
}

var londonScenery = scenery{
	River: [][2]int{
		{520, 1290}, {572, 1185}, {622, 1122}, {695, 1106}, {765, 1120}, {862, 1099}, {955, 1096}, {996, 1040}, {993, 940},
		{1052, 862}, {1046, 780}, {1062, 712}, {1110, 668}, {1180, 641}, {1250, 636}, {1312, 635}, {1385, 648}, {1450, 682},
		{1530, 684}, {1680, 640},
	},
	Parks: [][]int{
		{95, 77, 96, 109, 124, 123, 122},
		{2, 10, 21, 33, 20},
		{10, 34, 47, 46, 33, 21},
		{124, 130, 139, 153, 152, 138},
		{135, 136, 162, 175, 174, 161},
		{29, 17, 30, 42},
		{159, 172, 187, 198},
		{163, 146, 147, 164, 178, 189, 176, 177},
		{49, 50, 38, 51, 67, 66},
	},
}
