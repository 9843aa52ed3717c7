demo-sandbox-only = The demo authority exists only in the sandbox.
demo-secret = Secret
demo-secret-invalid = The secret has only plain letters, digits and punctuation.
demo-stamped = Stamped by the demo authority
demo-tax-id-invalid = A tax id is eight digits and a letter, such as 12345678Z.
demo-tax-id-letter-wrong = That tax id's letter does not match its digits. Check it with the customer.
demo-title = Practice authority
demo-wrong-time = The submission time was too far from the authority's clock.
