# The speed figures; see docs/measurements.md.

.PHONY: bench

bench: tflint
	go test -run='^$$' -bench=. -benchtime=21x -timeout=40m ./integration/bench
