// Hands the setup link's secret on to a new laptop's other first pages. It stays in the fragment.

const secret = document.querySelector("[data-from-fragment]").value || location.hash.slice(1);
for (const link of document.querySelectorAll("[data-with-setup-secret]")) link.hash = secret;
