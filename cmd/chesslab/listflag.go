package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// listFlag adds a flag that takes words apart by commas, and may be repeated.
// The choices are for help and completion; the command checks the words.
func listFlag[S ~string](cmd *cobra.Command, target *[]S, name, usage string, choices ...S) {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	cmd.Flags().Func(name, fmt.Sprintf("`LIST` of %s:\n%s", usage, strings.Join(words, ", ")), func(text string) error {
		for word := range strings.SplitSeq(text, ",") {
			*target = append(*target, S(strings.ToLower(strings.TrimSpace(word))))
		}
		return nil
	})
	// This fails only for a flag that is missing or has been registered before.
	_ = cmd.RegisterFlagCompletionFunc(name, func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		before := typed[:strings.LastIndexByte(typed, ',')+1]
		lists := make([]string, len(words))
		for i, word := range words {
			lists[i] = before + word
		}
		return lists, cobra.ShellCompDirectiveNoFileComp
	})
}
