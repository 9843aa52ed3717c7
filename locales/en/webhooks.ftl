too-many-webhooks = A shop has at most { $most } webhooks.
webhook-address-forbidden = A webhook cannot point at a link-local, multicast or unspecified address.
webhook-address-has-password = Leave the user name and password out of the address. Check the signature instead.
webhook-address-invalid = The address must start with https:// or http:// and have at most 2000 characters.
webhook-answered = The receiver answered { $status }.
webhook-needs-event = Choose at least one event.
webhook-needs-https = A production shop's webhook needs https, unless its receiver is on this machine.
webhook-secret-lost = Its secret went with the master key. Remove this webhook and add it again.
