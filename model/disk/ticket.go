package disk

import "context"

type ticketKey struct{}

// ForTicket returns a context whose writes keep a ticket number on their backups.
func ForTicket(ctx context.Context, ticket string) context.Context {
	return context.WithValue(ctx, ticketKey{}, ticket)
}

// TicketOf returns the number that ForTicket gave a context, or nothing.
func TicketOf(ctx context.Context) string {
	ticket, _ := ctx.Value(ticketKey{}).(string)
	return ticket
}

// SetTicket keeps a ticket number on a backup that is already filed.
func (b *Backup) SetTicket(ctx context.Context, ticket string) error {
	b.Ticket = ticket
	return b.amend(ctx, func(stored *Backup) { stored.Ticket = ticket })
}
