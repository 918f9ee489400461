package main

func runBusyApp(string) {}
