# The upgrade test's recordings of one version of the stored formats, and the commit whose operator made them.
FORMAT ?= v1
recordings = $(CURDIR)/test/upgrade/testdata/$(FORMAT)
COMMIT ?= $(shell sed -n 's/^commit: //p' '$(recordings)/standard/origin.yaml')

# $(call upgrade-at-commit,FLAGS) runs today's test/upgrade on the operator, the CRDs and the RBAC of COMMIT. The
# files v2_* are left out for v1, since they do not compile against its API.
define upgrade-at-commit
commit=$$(git rev-parse --verify '$(COMMIT)^{commit}'); tree=$$(mktemp -d); trap 'rm -rf "$$tree"' EXIT; \
git archive "$$commit" | tar -x -C "$$tree"; rm -r "$$tree/test"; cp -R test "$$tree"; \
$(if $(filter v1,$(FORMAT)),rm "$$tree"/test/upgrade/v2_*;) \
go test -C "$$tree" ./test/upgrade -count 1 $(1)
endef

.PHONY: record-upgrade
record-upgrade: ## Record the objects that the upgrade test starts from, with the operator of COMMIT.
	$(call upgrade-at-commit,-tags record -run '^TestRecord' -record.to '$(recordings)' -record.commit "$$commit")

.PHONY: verify-upgrade
verify-upgrade: ## Run the upgrade test on the operator that made its recordings, which must write no status on them.
	$(call upgrade-at-commit,-run '(?i)^Test$(FORMAT)' -same-operator)
