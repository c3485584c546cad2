"""Who may use each route. `name` covers every method; `name:CHANGE` sets apart those that are not GET."""

RIGHTS = {
    "visitor": "health ready sign-in setup join schema api-docs api-unknown",
    "stranger": """
        projects project-new demo jobs rubricators sign-out account
        account-language account-password token-new
        dictionaries dictionary-new
        api:corpora-list api:jobs-list api:methods-list api:projects-list
        api:projects-demo api:rubricators-list
        api:dictionaries-list api:advisers-list api:advisers-detail
    """,
    "viewer": """
        dictionary dictionary-export dictionary-download dictionary-history dictionary-revision
        api:dictionaries-detail api:dictionaries-file api:dictionaries-revisions
        api:entries-list api:entries-detail
        project-tools api:keys-list
        project try-name job models model experiments experiment experiment-download
        results code-search why-request why-report case case-explanation case-export
        rubricator rubricator-branch rubricator-search rubricator-history
        rubricator-download project-rubricator column-values
        file-estimate target-reached api:estimates-detail
        uploads upload upload-left-out download labels-download export export-file
        papers summary summary-table summary-rows summary-workbook summary-reasons
        sign-off-summary sign-off-reasons api:progress-list
        api:summaries-detail api:summaries-rows api:summaries-workbook api:summaries-links
        api:signoffs-list api:signoffs-detail api:signoffs-reasons api:signoffs-summary
        api:projects-detail api:corpora-detail api:corpora-items api:jobs-detail
        api:classification-classify api:classification-explain api:actions-list api:actions-detail
        api:cases-list api:cases-detail api:cases-history api:cases-rows api:labels-list api:labels-detail
        api:experiments-list api:experiments-detail api:experiments-file api:models-list api:models-detail
        api:cases-moment api:exports-list api:exports-detail api:exports-file api:reports-list
        api:deliveries-list api:deliveries-detail api:deliveries-file
        api:reports-detail api:reports-file api:cases-groups
        api:uploads-list api:uploads-detail api:uploads-row-errors api:uploads-unlisted-codes
        api:rubricators-detail api:rubricators-file api:rubricators-history
        api:models-encoder
        api:codes-list api:codes-search api:codes-detail
        rules rule rule-hits rule-reach rules-file
        api:rules-list api:rules-detail api:rules-history api:rules-hits api:rules-file
    """,
    "expert": """
        advice advice-spend advice-ask api:projectadviser-status api:projectadviser-case
        api:projectadviser-ask
        desk desk-group desk-undo desk-bring-back desk-answer desk-skip desk-comment desk-hold desk-rows
        desk-order desk-list desk-confirm desk-leave-list results-offers results-edit
        results-bulk results-undo case-comment collisions agreement collisions-undo
        audits audit-search audit audit-check audit-answer
        rule-new rule-edit rule-preview rule-proposals rule-move rule-delete rule-restore
        api:rules-list:CHANGE api:rules-detail:CHANGE api:rules-move api:rules-restore api:rules-preview
        api:rules-proposals
        attribute-values api:summaries-values
        project-words propose-entry proposals words-analyse unknown-words
        sentiment-words sentiment-pick word word-rate
        api:actions-undo api:cases-bring-back api:cases-bulk api:cases-next
        api:cases-comments api:cases-decision
        api:cases-similar api:cases-skip api:collisions-list api:collisions-agreement
        api:audits-list api:audits-detail api:audits-answers api:audits-checks api:audits-next
        api:proposals-list api:proposals-detail api:words-analysis api:words-close api:words-ratings
    """,
    "adjudicator": """
        collision-rule twins-rule model-train experiment-new
        api:cases-ruling api:collisions-twins api:experiments-list:CHANGE api:models-list:CHANGE
    """,
    "manager": """
        desk-fields
        encoder api:models-encoder:CHANGE
        advice-consent advice-seek advice-off
        api:projectadviser-estimate api:projectadviser-on api:projectadviser-off api:projectadviser-seek
        project-settings method-options threshold-lift project-archive
        project-delete project-dictionaries decay-adopt
        members member-add member-role member-remove invitation-new invitation-revoke job-cancel job-retry
        coarse-gains
        audit-draw audit-finish audit-cancel experiment-adopt experiment-delete model-activate model-file
        rubricator-rename rubricator-delete code-add code-describe code-move code-merge code-retire
        rules-import api:rules-import
        rubricator-use edition edition-key edition-move
        api:projects-next attribute-link sign-off sign-off-reopen
        api:summaries-links:CHANGE api:signoffs-list:CHANGE api:signoffs-reopen
        upload-new facet-new upload-preview upload-discard upload-withdraw unlisted-codes
        api:projects-detail:CHANGE api:projects-archive api:projects-facets api:projects-lift-threshold
        api:projects-restore api:jobs-cancel api:jobs-retry api:edition-list api:edition-preview
        api:words-adopt-decay api:members-list api:members-detail api:invitations-list api:invitations-detail
        api:audits-list:CHANGE api:audits-cancel api:audits-finish
        api:experiments-detail:CHANGE api:experiments-adopt api:models-activate api:models-file
        api:uploads-list:CHANGE api:uploads-detail:CHANGE api:uploads-unlisted-codes:CHANGE
        api:uploads-import api:uploads-withdraw key-revoke api:keys-detail api:deliveries-list:CHANGE
        context context-key api:contextcolumns-list api:contextcolumns-trial api:contextcolumns-key
        api:contextcolumns-drop-key
        api:rubricators-detail:CHANGE api:codes-list:CHANGE api:codes-detail:CHANGE api:codes-merge
        proposals-settle dictionary-import dictionary-rename dictionary-delete
        dictionary-changes dictionary-preview dictionary-draft api:dictionarydrafts-list
        api:dictionarydrafts-detail api:dictionarydrafts-upload api:dictionarydrafts-import
        dictionary-save dictionary-discard dictionary-restore entry-add entry-edit entries-bulk
        api:dictionaries-detail:CHANGE
        api:dictionaries-discard api:dictionaries-import
        api:dictionaries-preview api:dictionaries-restore api:dictionaries-save
        api:entries-list:CHANGE api:entries-detail:CHANGE api:proposals-accept api:proposals-reject
    """,
    "administrator": """
        advisers adviser adviser-remove api:advisers-list:CHANGE api:advisers-detail:CHANGE
        users user user-password dictionary-publish api:dictionaries-publish api:dictionaries-unpublish
        api:dictionaries-list:CHANGE
    """,
}
LEVELS = list(RIGHTS)
LEAST = {name: level for level, names in RIGHTS.items() for name in names.split()}
# A token is its owner's alone, whatever anybody's role.
PERSONAL = {"token-revoke": "manager"}


def allowed(level, name, method):
    if name in PERSONAL:
        return level == PERSONAL[name]
    least = LEAST[name] if method == "get" else LEAST.get(f"{name}:CHANGE", LEAST[name])
    return LEVELS.index(level) >= LEVELS.index(least)
