package ui

func (t *saveTab) report() {}
