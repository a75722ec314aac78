// Runs the tests of the given files, prints the failures, and reports the test ids on descriptor 3.
//
// `go test -json` believes any line that looks like a result. This reads only the lines that the
// testing package marks as its own, and only from a test binary that ran to its end.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
)

const mark = "\x16"

var (
	verdictLine = regexp.MustCompile(`^--- (PASS|FAIL|SKIP): (\S+) \(`)
	switchLine  = regexp.MustCompile(`^=== (?:RUN|CONT|NAME) +(\S*)`)
	testName    = regexp.MustCompile(`^(Test|Example|Fuzz)`)
)

type report struct {
	Passed    []string `json:"passed,omitempty"`
	NotPassed []string `json:"not_passed,omitempty"`
}

func main() {
	syscall.CloseOnExec(3)
	var folders []string
	fileOf := map[string]map[string]string{} // by folder, then by test function
	for _, path := range os.Args[1:] {
		folder := filepath.Dir(path)
		if fileOf[folder] == nil {
			fileOf[folder] = map[string]string{}
			folders = append(folders, folder)
		}
		for _, name := range testsIn(path) {
			fileOf[folder][name] = path
		}
	}
	var results report
	for _, folder := range folders {
		if binary, ok := compile(folder); ok {
			run(binary, folder, fileOf[folder], &results)
		}
	}
	fmt.Printf("%d passed, %d did not\n", len(results.Passed), len(results.NotPassed))
	json.NewEncoder(os.NewFile(3, "report")).Encode(results)
	if len(results.Passed) == 0 || len(results.NotPassed) > 0 {
		os.Exit(1)
	}
}

// A file that does not parse is left for the compiler to complain of.
func testsIn(path string) (names []string) {
	file, _ := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	if file == nil {
		return nil
	}
	for _, declaration := range file.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		if ok && function.Recv == nil && testName.MatchString(function.Name.Name) {
			names = append(names, function.Name.Name)
		}
	}
	return names
}

func compile(folder string) (binary string, ok bool) {
	binary = filepath.Join(os.TempDir(), "package.test")
	os.Remove(binary)
	build := exec.Command("go", "test", "-c", "-vet=off", "-o", binary, "./"+folder)
	build.Stdout, build.Stderr = os.Stdout, os.Stdout
	return binary, build.Run() == nil
}

func run(binary, folder string, fileOf map[string]string, results *report) {
	var names []string
	for name := range fileOf {
		names = append(names, name)
	}
	tests := exec.Command(binary, "-test.v=test2json", "-test.paniconexit0",
		"-test.run=^("+strings.Join(names, "|")+")$")
	tests.Dir = folder
	output, err := tests.StdoutPipe()
	tests.Stderr = tests.Stdout
	if err == nil {
		err = tests.Start()
	}
	if err != nil {
		fmt.Println(err)
		return
	}
	var passed []string
	printed := map[string][]string{} // held back, and shown only for a test that does not pass
	current, finished := "", false
	lines := bufio.NewScanner(output)
	lines.Buffer(nil, 16<<20)
	for !finished && lines.Scan() {
		text, control, marked := strings.Cut(lines.Text(), mark)
		if text != "" || !marked {
			if current == "" || len(printed[current]) >= 1000 {
				fmt.Println(text)
			} else {
				printed[current] = append(printed[current], text)
			}
		}
		if found := switchLine.FindStringSubmatch(control); found != nil {
			current = found[1]
		} else if found := verdictLine.FindStringSubmatch(control); found != nil {
			function, _, _ := strings.Cut(found[2], "/")
			id := fileOf[function] + "::" + found[2]
			if found[1] == "PASS" {
				passed = append(passed, id)
			} else {
				results.NotPassed = append(results.NotPassed, id)
				fmt.Println(strings.Join(slices.Insert(printed[found[2]], 0, found[1]+" "+id), "\n"))
			}
			delete(printed, found[2])
			current = ""
		}
		finished = control == "PASS" || control == "FAIL"
	}
	tests.Process.Kill() // it has said all, and a process that it started may hold the pipe
	tests.Wait()
	if finished {
		results.Passed = append(results.Passed, passed...)
	} else {
		fmt.Println(strings.Join(printed[current], "\n"))
		fmt.Printf("The tests of ./%s ended before they had all run.\n", folder)
	}
}
