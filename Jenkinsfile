// The agent needs Go, and Chromium for the end-to-end stages. Each suite starts its own servers.
pipeline {
    agent any

    parameters {
        booleanParam(name: 'END_TO_END', defaultValue: false, description: 'Also run the browser, chaos and load suites')
    }

    options {
        timeout(time: 30, unit: 'MINUTES')
    }

    stages {
        stage('Build') {
            steps {
                sh 'rm -rf build && CGO_ENABLED=0 go build -trimpath -o build/assay ./cmd/assay'
            }
        }
        stage('Unit tests') { steps { sh 'go test ./...' } }
        stage('API contract') { steps { suite('api') } }
        stage('Generated') { steps { suite('generated') } }
        stage('Security') { steps { suite('security') } }
        stage('Gherkin') { steps { suite('gherkin') } }
        stage('Agent') { steps { suite('agent') } }
        stage('End to end') {
            when { expression { params.END_TO_END } }
            stages {
                stage('Browser') { steps { suite('browser') } }
                stage('Chaos') { steps { suite('chaos') } }
                stage('Load') { steps { suite('load') } }
            }
        }
    }

    post {
        always {
            junit testResults: 'build/reports/*.xml', allowEmptyResults: true
            archiveArtifacts artifacts: 'build/**', allowEmptyArchive: true
        }
    }
}

// A suite that fails fails the build, and the later ones still run.
void suite(String name) {
    catchError(buildResult: 'FAILURE', stageResult: 'FAILURE', catchInterruptions: false) {
        sh "go test -count 1 -tags integration ./suites -run 'TestSuites/^${name}\$' -reports \"\$WORKSPACE/build/reports\""
    }
}
